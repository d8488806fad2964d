#pragma once

#include "ripkit/document.hpp"

namespace ripkit::ubisoft {

/// For a model of either container.
std::unique_ptr<Document> read_model_document(const ReadContext& context);

}  // namespace ripkit::ubisoft
