// tinygltf's code, for where only its header is installed.

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
