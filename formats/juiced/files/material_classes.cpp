#include "juiced/files/material_classes.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace ripkit::juiced {
namespace {

using enum AlphaMode;
using enum MaterialClass::Trait;

/// By id. The names of 21 and 22, and which of 21, 22 and 41 is which, are guesses.
constexpr std::array<MaterialClass, 53> classes{{
    /*  0 */ {"Car Body", opaque, paint, {.color = 0, .double_sided = 8}},
    /*  1 */ {"Vertex Coloured", opaque, vertex_colors | untextured},
    /*  2 */ {"Constant Colour", opaque, unlit | untextured, {.color = 0}},
    /*  3 */ {"Standard Opaque", opaque, 0, {.double_sided = 0}},
    /*  4 */ {"Standard Alpha Blend", blend},
    /*  5 */ {"Standard Alpha Test", mask, two_sided, {.single_sided = 0}},
    /*  6 */ {"Specular Opaque", opaque, 0, {.shininess = 0, .double_sided = 3}},
    /*  7 */ {"2-Texture Modulate", opaque},
    /*  8 */ {"2-Texture Modulate Specular", opaque},
    /*  9 */ {"Glass", blend, glass},
    /* 10 */ {"Building", opaque},
    /* 11 */ {"Tarmac", opaque, 0, {.shininess = 0}},
    /* 12 */ {"Grass", mask, two_sided},
    /* 13 */ {"Sprite (Unlit)", mask, two_sided | sheet | unlit},
    /* 14 */ {"Unlit Opaque", opaque, unlit, {.double_sided = 0}},
    /* 15 */ {"Unlit ABlend", blend, unlit},
    /* 16 */ {"Sprite (Lit)", mask, two_sided | sheet},
    /* 17 */ {"Light Flare", blend, unlit | sheet},
    /* 18 */ {"Unlit Sign Scroll", opaque, unlit},
    /* 19 */ {"Unlit Sign Anim", opaque, unlit | sheet},
    /* 20 */ {"Vert-Col Opaque", opaque, vertex_colors},
    /* 21 */ {"Vert-Col ATest", mask, vertex_colors},
    /* 22 */ {"Vert-Col ABlend", blend, vertex_colors},
    /* 23 */ {"Vert-Col 2-Texture", opaque, vertex_colors},
    /* 24 */ {"Shiny Opaque", opaque},
    /* 25 */ {"Vertex Coloured Unlit", opaque, vertex_colors | untextured | unlit},
    /* 26 */ {"Chrome", opaque, chrome, {.color = 0}},
    /* 27 */ {"Coloured Spec Opaque", opaque, one_sided, {.color = 0, .shininess = 3}},
    /* 28 */ {"Coloured Spec ABlend", blend, one_sided, {.color = 0, .shininess = 3, .additive = 4}},
    /* 29 */ {"Unlit ATest", mask, unlit},
    /* 30 */ {"Tree-Standard", mask, two_sided},
    /* 31 */ {"Tree-Sprite", mask, two_sided},
    /* 32 */ {"Standard Fade-Out", opaque, 0, {.double_sided = 0}},
    /* 33 */ {"Anim Alpha-Add", blend, unlit | sheet},
    /* 34 */ {"Blurred Shadow", blend, unlit},
    /* 35 */ {"Crowd Sprite", mask, two_sided | sheet},
    /* 36 */ {"Fade To Const Colour", blend, unlit},
    /* 37 */ {"Cloud Sprite", blend, unlit},
    /* 38 */ {"AmbientLit", opaque},
    /* 39 */ {"Shiny Unlit Opaque", opaque, unlit},
    /* 40 */ {"Shiny Unlit ATest", mask, unlit},
    /* 41 */ {"Sky", opaque, unlit | sky},
    /* 42 */ {"Building Opaque", opaque},
    /* 43 */ {"Specular ATest", mask, 0, {.shininess = 0, .double_sided = 3}},
    /* 44 */ {"SpecMap Opaque", opaque, specular_map, {.shininess = 0, .double_sided = 3}},
    /* 45 */ {"SpecMap ATest", mask, specular_map, {.shininess = 0, .double_sided = 3}},
    /* 46 */ {"Water", blend},
    /* 47 */ {"Crowd Sprite Anim", mask, two_sided | sheet},
    /* 48 */ {"Sea", opaque},
    /* 49 */ {"Car Glass", blend, glass, {.color = 5, .opacity = 2}},
    /* 50 */ {"Line Textured Opaque", opaque, unlit},
    /* 51 */ {"Line Textured ABlend", blend, unlit},
    /* 52 */ {"Line Vert-Col ABlend", blend, vertex_colors | untextured},
}};

constexpr MaterialClass unknown_class;

}  // namespace

const MaterialClass& find_class(std::uint32_t id) { return id < classes.size() ? classes.at(id) : unknown_class; }

const MaterialClass& find_class(std::string_view name) {
  const auto found =
      std::ranges::find_if(classes, [&](const MaterialClass& known) { return equal_ignoring_case(known.name, name); });
  return found == classes.end() ? unknown_class : *found;
}

}  // namespace ripkit::juiced
