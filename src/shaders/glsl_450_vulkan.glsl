#version 450
#define BINDING(group, index) layout(set = group, binding = index)
#define LOCATION(index) layout(location = index)
#define gl_VertexID gl_VertexIndex
#define gl_InstanceID gl_InstanceIndex
