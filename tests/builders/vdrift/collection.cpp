#include "builders/vdrift/collection.hpp"

#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "builders/vdrift/files.hpp"

namespace ripkit::build::vdrift {
namespace {

Files samples() {
  Files files = sample_car();
  files.merge(sample_track(1));
  return files;
}

Files workload(int size) { return sample_track(size * 20); }

Files seeds() {
  const Buffer mesh = joe_of(quad({0, 1, 0}, {1, 0, 0}, {0, -1, 0}));
  const Buffer image = png_of(Canvas(2, 2, {200, 100, 50, 128}).pixels());
  std::string car =
      "[body]\nmesh = a.joe\ntexture = a.png, a.png, a.png\n[wing]\nmesh = a.joe\ntexture = a.png\n"
      "scale = -1, 1, 1\nrotation = 1, 2, 3\n[light-brake]\nmesh = a.joe\ntexture = a.png\n"
      "draw = emissive\n[light-brake-0]\nradius = 1\n[camera.0]\nname = hood\n"
      "[wheel.fl]\nmesh = a.joe\ntexture = a.png\nposition = 1, 1, 0\n[wheel.fl.tire]\n"
      "size = 200, 50, 15\ntexture = a.png\n[wheel.fl.brake]\nradius = 0.1\ntexture = a.png\n"
      "[wheel]\nfr = &wheel.fl\ninclude prop\n";
  std::string old_car = "version = 2\n";
  for (const std::string id : {"FL", "FR", "RL", "RR"}) {
    old_car += "[ wheel-" + id + " ]\nposition = 1, 2, 3\n";
  }
  std::string roads = "1\n1\n";
  for (int point = 0; point < 16; ++point) {
    roads += std::to_string(-point / 4) + " 0 " + std::to_string(point % 4) + "\n";
  }
  return {{"a.joe", mesh},
          {"body.joe", mesh},
          {"a.png", image},
          {"prop", buffer_of("model = a.joe\ntexture = a.png\nmass = 5\n")},
          {"objects.jpk", pack_of({{"a.joe", mesh}, {"notes.txt", buffer_of("hello")}})},
          {"new.car", buffer_of(car)},
          {"old.car", buffer_of(old_car)},
          {"list.txt", buffer_of("17\n# one\na.joe a.png 1 0 0 2 1 0 0 1 1 1 1 0 0 3 0\n")},
          {"objects.txt", buffer_of("[object.0]\nbody = &prop\nposition = 1, 2, 3\n[object.1.body]\nmodel = a.joe\n")},
          {"track.txt", buffer_of("cull faces = on\nstart position 0 = 1,2,3\nlap sequence 0 = 0,0,0\n")},
          {"objects/list.txt", buffer_of("14\na.joe a.png 1 1 1 1 1 0 0 1 1 1 1 0\n")},
          {"roads.trk", buffer_of(roads)}};
}

}  // namespace

Collection collection() { return {"vdrift", samples, workload, seeds}; }

}  // namespace ripkit::build::vdrift
