#version 450
precision highp float;
precision highp int;
#define BINDING(group, index) layout(set = group, binding = index)
#define LOCATION(index) layout(location = index)
#define gl_VertexID gl_VertexIndex
#define gl_InstanceID gl_InstanceIndex
