#version 330
#define BINDING(group, index)
#define LOCATION(index)
