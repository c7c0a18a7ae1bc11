#version 300 es
precision highp float;
precision highp sampler2D;
#define BINDING(group, index)
#define LOCATION(index)
