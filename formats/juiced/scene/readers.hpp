#pragma once

#include "ripkit/format.hpp"

namespace ripkit::juiced {

using ReadDocument = std::unique_ptr<Document> (*)(const ReadContext&);

std::unique_ptr<Document> read_mesh_document(const ReadContext& context);
std::unique_ptr<Document> read_tree_document(const ReadContext& context);
std::unique_ptr<Document> read_track_document(const ReadContext& context);
std::unique_ptr<Document> read_layer_document(const ReadContext& context);
std::unique_ptr<Document> read_props_document(const ReadContext& context);
std::unique_ptr<Document> read_texture_document(const ReadContext& context);
std::unique_ptr<Document> read_track_textures_document(const ReadContext& context);
std::unique_ptr<Archive> read_dat_archive(const ReadContext& context);

}  // namespace ripkit::juiced
