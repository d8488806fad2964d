// How fast the draw configs of Ocarina of Time move textures. The figures are those that the zeldaret project found.
#include "zelda/scene/staging.hpp"

namespace ripkit::zelda {
namespace {

/// Of a tile's origin, in quarter texels a frame.
struct Step {
  int x;
  int y;
};

struct Scroll {
  unsigned draw_config;
  unsigned first_segment;
  unsigned last_segment;
  Step first_tile;
  Step second_tile;
};

constexpr unsigned zoras_domain = 6;

constexpr Scroll retail_scroll_table[]{
    {1, 8, 8, {-1, 3}, {1, 3}},      // Hyrule Field
    {1, 9, 9, {-1, 10}, {1, 10}},    //
    {3, 8, 8, {-1, 6}, {1, 6}},      // Zora's River
    {3, 9, 9, {-1, 3}, {1, 3}},      //
    {3, 10, 10, {-1, 1}, {1, 1}},    //
    {4, 8, 8, {-1, 10}, {1, 10}},    // Kokiri Forest
    {4, 9, 9, {-1, 1}, {1, 1}},      //
    {5, 8, 8, {1, 1}, {0, 0}},       // Lake Hylia
    {5, 9, 9, {-1, -1}, {0, 0}},     //
    {6, 12, 12, {0, 0}, {0, -1}},    // Zora's Domain
    {7, 8, 8, {1, 0}, {0, 0}},       // Zora's Fountain
    {7, 9, 9, {0, -2}, {0, -2}},     //
    {7, 10, 10, {0, 1}, {0, 1}},     //
    {8, 8, 8, {0, 3}, {0, 3}},       // Gerudo Valley
    {8, 9, 9, {0, 1}, {0, 1}},       //
    {8, 10, 10, {0, 2}, {0, 2}},     //
    {8, 11, 11, {0, 0}, {0, -3}},    //
    {8, 12, 13, {0, 1}, {0, 1}},     //
    {9, 8, 8, {1, 0}, {1, 0}},       // Lost Woods
    {9, 9, 9, {-1, 1}, {1, 1}},      //
    {10, 8, 8, {0, 0}, {0, -1}},     // Desert Colossus
    {12, 8, 9, {0, 1}, {0, 1}},      // Haunted Wasteland
    {13, 8, 8, {-1, 10}, {1, 10}},   // Hyrule Castle
    {13, 9, 9, {-1, 3}, {1, 3}},     //
    {15, 8, 8, {0, 1}, {0, 1}},      // Death Mountain Crater
    {16, 8, 8, {0, -1}, {1, 0}},     // Goron City
    {18, 8, 8, {0, -1}, {-1, 0}},    // Fire Temple
    {18, 9, 9, {3, -6}, {6, -3}},    //
    {19, 9, 9, {-1, 1}, {1, 1}},     // Deku Tree
    {20, 9, 9, {1, 0}, {0, 1}},      // Dodongo's Cavern
    {20, 10, 10, {0, 1}, {0, 2}},    //
    {21, 11, 11, {0, -4}, {0, -4}},  // Jabu-Jabu, less segment 8, whose speed differs in the boss's room
    {22, 9, 10, {-1, 1}, {1, 1}},    // Forest Temple
    {23, 8, 10, {1, 0}, {0, 0}},     // Water Temple
    {23, 11, 11, {3, 0}, {0, 0}},    //
    {23, 12, 12, {1, 1}, {0, -1}},   //
    {23, 13, 13, {4, 0}, {4, 0}},    //
    {24, 8, 8, {2, 0}, {2, 0}},      // Shadow Temple and the well
    {26, 8, 10, {-1, 1}, {1, 1}},    // inside Ganon's castle
    {27, 9, 10, {-1, 1}, {1, 1}},    // Gerudo Training Ground
    {28, 8, 8, {2, 0}, {0, 2}},      // Gohma's room
    {29, 8, 8, {1, 0}, {0, 0}},      // Morpha's room
    {31, 8, 8, {0, 1}, {0, 0}},      // grottos
    {31, 9, 9, {-1, 1}, {1, 1}},     //
    {31, 10, 10, {0, 0}, {0, -1}},   //
    {31, 11, 11, {0, 1}, {0, 0}},    //
    {31, 12, 12, {0, 50}, {0, 60}},  //
    {31, 13, 13, {0, 0}, {0, 1}},    //
    {32, 8, 8, {0, 2}, {0, 0}},      // Chamber of the Sages
    {32, 9, 9, {-1, 1}, {0, 0}},     //
    {32, 10, 10, {-1, 1}, {1, 1}},   //
    {33, 8, 9, {-1, 3}, {1, 3}},     // Great Fairy's fountain
    {34, 8, 8, {0, 1}, {0, 0}},      // shooting gallery
    {35, 8, 8, {-1, 3}, {1, 3}},     // castle courtyard
    {35, 9, 9, {0, 10}, {0, 0}},     //
    {36, 8, 8, {0, -1}, {0, 1}},     // Ganon's castle
    {36, 9, 9, {0, 1}, {0, 0}},      //
    {36, 11, 11, {-1, 1}, {1, 1}},   //
    {37, 9, 10, {-1, 1}, {1, 1}},    // Ice Cavern
    {38, 8, 9, {0, 1}, {0, -1}},     // Ganon's castle, collapsing
    {38, 10, 10, {0, 20}, {0, 30}},  //
    {39, 8, 8, {-1, 3}, {1, 3}},     // fairy's fountain
    {39, 9, 9, {0, 1}, {0, 0}},      //
    {40, 9, 9, {0, 3}, {0, 0}},      // Thieves' Hideout
    {41, 8, 8, {-4, 0}, {0, 0}},     // bowling alley
    {41, 9, 9, {0, 5}, {0, 0}},      //
    {41, 10, 10, {0, -2}, {0, 0}},   //
    {41, 11, 11, {0, -3}, {0, 0}},   //
    {42, 8, 8, {0, 1}, {0, 0}},      // Royal Family's tomb
    {42, 9, 9, {0, 60}, {0, 50}},    //
    {42, 10, 10, {-1, 0}, {1, 0}},   //
    {42, 11, 11, {0, -6}, {0, -3}},  //
    {43, 8, 8, {0, 0}, {0, 1}},      // lakeside laboratory
    {43, 9, 9, {0, -10}, {0, 0}},    //
    {43, 10, 10, {-1, 1}, {1, 1}},   //
    {46, 8, 8, {0, 3}, {0, 0}},      // Granny's potion shop
    {46, 9, 9, {0, -3}, {0, -6}},    //
    {47, 8, 8, {-1, 1}, {1, 1}},     // calm water
    {48, 8, 8, {0, 1}, {0, 0}},      // graves
    {49, 8, 8, {-2, 0}, {0, 0}},     // a test room
    {49, 9, 9, {0, 2}, {0, 0}},      //
    {50, 8, 8, {-1, 1}, {1, 1}},     // fishing pond
};

glm::vec2 texels_per_second(Step step) { return glm::ivec2(step.x, step.y) * texels_per_second_for_a_step; }

}  // namespace

n64::Scrolls retail_scrolls(unsigned draw_config, bool as_adult) {
  const bool frozen = draw_config == zoras_domain && as_adult;
  n64::Scrolls scrolls{};
  for (const Scroll& scroll : retail_scroll_table) {
    if (scroll.draw_config == draw_config && !frozen) {
      std::fill(&scrolls.at(scroll.first_segment), &scrolls.at(scroll.last_segment) + 1,
                std::array{texels_per_second(scroll.first_tile), texels_per_second(scroll.second_tile)});
    }
  }
  return scrolls;
}

}  // namespace ripkit::zelda
