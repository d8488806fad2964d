#pragma once

// Our copy of tinygltf gets a namespace of its own, so that a program can link another beside it.
#define tinygltf ripkit_tinygltf
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

namespace ripkit {

/// One document on one line.
std::string json_of(const tinygltf::Model& model);

}  // namespace ripkit
