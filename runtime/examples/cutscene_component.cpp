// A component that plays a baked cutscene on a game's own actors and camera, and then gives them back as they were.
// The small `game` namespace stands for your engine.
//
//   c++ -std=c++11 cutscene_component.cpp -o cutscene_component
//   ./cutscene_component hand-over.cutscene courier guard
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../playblast.h"

namespace game {

struct Animation {
  std::string name;
  float seconds, weight;
};

struct Actor {
  pb_transform transform = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
  bool visible = true;
  std::vector<Animation> animations;
};

struct Screen {
  pb_transform camera = {{0, 2, 6}, {0, 0, 0, 1}, {1, 1, 1}};
  float fov = 60, fade = 0;
  std::string subtitle;
};

struct World {
  std::map<std::string, Actor> actors;
  Screen screen;
};

}  // namespace game

// Load a cutscene once, and share it among all the components that play it.
class CutsceneAsset {
 public:
  explicit CutsceneAsset(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error(path + " cannot be opened");
    bytes_.assign(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
    const pb_result result = pb_open(&cutscene_, bytes_.data(), bytes_.size());
    if (result != PB_OK) throw std::runtime_error(path + ": " + pb_describe(result));
  }

  // A copy would point into the bytes of the original.
  CutsceneAsset(const CutsceneAsset &) = delete;
  CutsceneAsset &operator=(const CutsceneAsset &) = delete;

  const pb_cutscene *get() const { return &cutscene_; }

 private:
  std::vector<char> bytes_;
  pb_cutscene cutscene_;
};

// It drives the actors whose names are ids in the cutscene, for as long as it exists.
class CutsceneComponent {
 public:
  std::function<void(const char *name, const char *payload)> onEvent;

  CutsceneComponent(std::shared_ptr<const CutsceneAsset> asset, game::World &world)
      : asset_(std::move(asset)),
        hints_(asset_->get()->header->curves.count),
        cursor_(pb_start(asset_->get(), hints_.data())),
        screen_(world.screen),
        savedScreen_(world.screen) {
    for (auto &entry : world.actors) {
      const uint32_t object = pb_find_object(asset_->get(), entry.first.c_str());
      if (object != PB_NONE) bindings_.push_back({object, &entry.second, entry.second});
    }
    apply();
  }

  // This runs when the cutscene ends, and also when the player skips it.
  ~CutsceneComponent() {
    for (const Binding &binding : bindings_) *binding.actor = binding.saved;
    screen_ = savedScreen_;
  }

  CutsceneComponent(const CutsceneComponent &) = delete;
  CutsceneComponent &operator=(const CutsceneComponent &) = delete;

  // Returns false once the cutscene has ended.
  bool update(double seconds) {
    const bool isPlaying = pb_advance(&cursor_, pb_frames_of(asset_->get(), seconds), fire, this) != 0;
    apply();
    return isPlaying;
  }

  void setLoop(bool loop) { cursor_.loop = loop; }

 private:
  struct Binding {
    uint32_t object;
    game::Actor *actor;
    game::Actor saved;
  };

  static void fire(const pb_event *event, void *user) {
    const CutsceneComponent &self = *static_cast<const CutsceneComponent *>(user);
    const pb_cutscene *cutscene = self.asset_->get();
    if (self.onEvent) self.onEvent(pb_string(cutscene, event->name), pb_string(cutscene, event->payload));
  }

  void apply() {
    for (const Binding &binding : bindings_) applyToActor(binding.object, *binding.actor);
    const pb_view view = pb_sample_view(&cursor_);
    if (view.camera != PB_NONE) {
      std::copy_n(view.translation, 3, screen_.camera.translation);
      std::copy_n(view.rotation, 4, screen_.camera.rotation);
      screen_.fov = view.fov;
    }
    screen_.fade = view.fade;
    const pb_subtitle *line = pb_next_subtitle(&cursor_, "en", nullptr);
    screen_.subtitle = line ? pb_string(asset_->get(), line->text) : "";
  }

  void applyToActor(uint32_t index, game::Actor &actor) const {
    const pb_cutscene *cutscene = asset_->get();
    const pb_object &object = cutscene->objects[index];
    const pb_pose pose = pb_sample_object(&cursor_, index);
    actor.transform = pose.world;
    actor.visible = pose.shown != 0;
    actor.animations.clear();
    for (uint32_t i = 0; i < object.clip_count; i++) {
      const pb_clip &clip = cutscene->clips[object.first_clip + i];
      const pb_clip_state state = pb_sample_clip(&cursor_, &clip);
      if (state.weight > 0) actor.animations.push_back({pb_string(cutscene, clip.name), state.seconds, state.weight});
    }
  }

  std::shared_ptr<const CutsceneAsset> asset_;
  std::vector<uint32_t> hints_;
  pb_cursor cursor_;
  std::vector<Binding> bindings_;
  game::Screen &screen_;
  game::Screen savedScreen_;
};

static void report(const char *when, const game::World &world) {
  for (const auto &entry : world.actors) {
    const float *place = entry.second.transform.translation;
    std::printf("%s: %s is at %.2f, %.2f, %.2f", when, entry.first.c_str(), place[0], place[1], place[2]);
    for (const game::Animation &animation : entry.second.animations) std::printf(", playing %s", animation.name.c_str());
    std::printf("\n");
  }
}

static void play(const std::shared_ptr<const CutsceneAsset> &asset, game::World &world) {
  CutsceneComponent component(asset, world);
  component.setLoop(false);
  component.onEvent = [](const char *name, const char *payload) { std::printf("event: %s %s\n", name, payload); };
  std::string subtitle;
  while (component.update(1.0 / 60)) {
    if (world.screen.subtitle == subtitle) continue;
    subtitle = world.screen.subtitle;
    if (!subtitle.empty()) std::printf("subtitle: %s\n", subtitle.c_str());
  }
  report("last frame", world);
}

int main(int argc, char **argv) {
  if (argc < 3) {
    std::fprintf(stderr, "Usage: cutscene_component FILE ACTOR...\n");
    return 2;
  }
  game::World world;
  for (int i = 2; i < argc; i++) world.actors[argv[i]] = game::Actor();
  try {
    play(std::make_shared<const CutsceneAsset>(argv[1]), world);
  } catch (const std::exception &error) {
    std::fprintf(stderr, "%s.\n", error.what());
    return 1;
  }
  report("afterwards", world);
  return 0;
}
