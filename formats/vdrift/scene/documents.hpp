#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

std::unique_ptr<Document> read_lone_mesh(const ReadContext& context);
std::unique_ptr<Archive> read_pack(const ReadContext& context);
std::unique_ptr<Document> read_car(const ReadContext& context);
std::unique_ptr<Document> read_track(const ReadContext& context);
std::unique_ptr<Document> read_lone_roads(const ReadContext& context);

}  // namespace ripkit::vdrift
