#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <filesystem>

#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "cli/request.hpp"
#include "cli/suggestions.hpp"
#include "ripkit/load.hpp"

namespace ripkit::cli {
namespace {

Source file_named(const std::string& path) { return open_file(std::u8string(path.begin(), path.end())); }

/// Declares the options of one command.
class Declarations {
 public:
  Declarations(CLI::App& app, Request& request, std::vector<std::string>& lists)
      : app_(app), request_(request), batch_(request.batch), options_(batch_.options), lists_(lists) {}

  void convert(std::string_view program) {
    inputs();
    output("Folder to write to; for one asset a file, or - for standard output");
    choice<Target>("--to",
                   {{"glb", Target::glb},
                    {"gltf", Target::gltf},
                    {"obj", Target::obj},
                    {"png", Target::png},
                    {"dds", Target::dds}},
                   "Format for models; png and dds give their textures",
                   [&batch = batch_](Target to) { batch.target = to; });
    compression();
    parts();
    flag("--merge", batch_.merge, "Write all models as one, with one skeleton for parts that share it");
    value("--depfile", "FILE", "Write a Make or Ninja rule that lists every file read", batch_.depfile);
    content();
    subset();
    view();
    flag("--preview", batch_.preview, "Also write previews, and an index.html that links to the outputs");
    results();
    app_.footer(
        fmt::format("Examples:\n"
                    "  {0} data/cars -o out                   every car in a folder\n"
                    "  {0} XS.car --paint c81e1e -o red.obj   one model, to a file\n"
                    "  {0} game.z64 --select 'spot*'          some scenes of a ROM\n"
                    "  {0} rips --strict --report ci.json     in CI",
                    program));
  }

  void dump() {
    inputs();
    flag("--json", request_.style.json, "As JSON");
    flag("-v,--verbose", request_.style.verbose, "Whole lists, and every field with its offset");
    content();
    app_.footer(
        "Examples:\n  ripkit dump XS.car\n  ripkit dump damaged.xbg --verbose\n  ripkit dump rips --json > rips.json");
  }

  void extract() {
    inputs();
    output("Folder to write to");
    results();
    app_.footer("Examples:\n  ripkit extract car.viv\n  ripkit extract objects.jpk --select 'tree*' -o trees");
  }

  void preview() {
    inputs();
    output("Folder to write to; for one asset a .png, or - for standard output");
    compression();
    parts();
    content();
    subset();
    view();
    results();
    app_.footer(
        "Examples:\n  ripkit preview rips -o out   then open out/index.html\n"
        "  ripkit preview XS.car --view side --size 1280x720 -o side.png");
  }

  void pack() {
    batch_.output = "packed";
    inputs();
    parsed("--from", "EDITED", "The folder that convert or extract wrote, with your edits",
           [&request = request_](Text path) { request.edited = path; })
        ->required();
    output("Folder for the files that changed", /*resumes=*/false);
    content();
    results();
    app_.footer(
        "Give it the inputs, and the content options, that convert had.\n\n"
        "Examples:\n  ripkit convert game/TR020.QFS -o work   then edit work/TR020_QFS/012_tree.png\n"
        "  ripkit pack game/TR020.QFS --from work   gives packed/TR020.QFS");
  }

  void formats() { flag("--json", request_.style.json, "As JSON"); }

 private:
  using Text = const std::string&;

  void inputs() {
    // As a positional option, "[USA] a [b]" would lose its brackets.
    app_.allow_extras();
    group_ = "Inputs";
    list("--files-from", "LIST", "More inputs, one a line; - is standard input", lists_);
    parsed("--format", "NAME", "Take inputs as this format, whatever they look like",
           [&options = options_](Text name) { options.format = parse_format(name); });
    list("--select", "GLOB", "Only these members of an archive or ROM", options_.select);
    list("--search", "DIR", "One more folder or archive for textures and other companions", options_.search);
    app_.add_option("-j,--jobs", request_.threads, "Threads; by default one for each core")
        ->type_name("N")
        ->check(CLI::Range(1U, 1024U).description(""))
        ->group(group_);
  }

  void output(Text help, bool resumes = true) {
    group_ = "Outputs";
    value("-o,--output", "OUT", fmt::format("{} (default: {})", help, batch_.output), batch_.output);
    value("--root", "DIR", "The folder whose tree OUT mirrors", batch_.root);
    flag("--force", batch_.force, "Discard a different file in the way, not move it to OUT/.replaced");
    if (resumes) {
      flag("--skip-existing", batch_.skip_existing, "Resume: keep the outputs that are whole and up to date");
    }
    flag("--dry-run", batch_.dry_run, "Do all but write the outputs");
  }

  void compression() {
    choice<Compression>("--compression", {{"fast", Compression::fast}, {"small", Compression::small}},
                        "For PNG (default: fast)", [&batch = batch_](Compression kind) { batch.compression = kind; });
  }

  void parts() { flag("--parts", batch_.parts, "Also take files that other inputs use, such as a car's meshes"); }

  void content() {
    Options& options = options_;
    group_ = "Content";
    parsed("--with", "LAYERS", "Add sky, lights, collision, water, paths, roads, hidden, actors, or all",
           [&options](Text name) { add_layer(name, options); })
        ->delimiter(',');
    parsed("--lod", "N|all", "Level of detail; 0 is the best", [&options](Text text) { set_lod(text, options); });
    value("--variant", "NAME|all", "A skin, damage state, route or header layer; dump lists them", options.variant);
    parsed("--scale", "F", "Extra scale", [&options](Text text) { options.scale = parse_scale(text); });
    parsed("--paint", "RRGGBB", "Car paint", [&options](Text text) { options.paint = parse_paint(text); });
    parsed("--color-key", "KEY", "Undeclared transparency: auto, none, zero16, a palette index, rgb:RRGGBB",
           [&options](Text text) { options.color_key = parse_color_key(CLI::detail::to_lower(text)); });
    parsed("--palette", "FILE", "For paletted images that bring none",
           [&options](Text path) { options.palette = file_named(path); });
    parsed("--animation", "FILE", "More animations for Zelda skeletons: one of Link's, or another object",
           [&options](Text path) { options.animations.push_back(file_named(path)); });
    parsed("--pose", "NAME[:FRAME]", "The pose of the nodes, an OBJ and a preview; dump lists the names",
           [&options](Text text) { options.pose = parse_pose(text); });
    flag("--mips", options.mips, "Also write the smaller levels of images");
    flag_off("--no-baked-light", options.bake_lighting, "Leave a Zelda scene's lighting out of its vertex colours");
    flag_off("--no-decal-lift", options.lift_decals, "Leave decals in the plane of their surface");
  }

  void subset() {
    choice<AssetKind>("--only", {{"models", AssetKind::models}, {"images", AssetKind::images}},
                      "Leave the other kind out", [&options = options_](AssetKind kind) { options.only = kind; });
    list("--node", "GLOB", "Only these nodes of a model, with their children", options_.nodes);
  }

  void view() {
    View& view = batch_.view;
    group_ = "Previews";
    parsed("--size", "W|WxH", "In pixels (default: 320x240)", [&view](Text text) { set_size(text, view); });
    choice<Viewpoint>("--view",
                      {{"corner", Viewpoint::corner},
                       {"front", Viewpoint::front},
                       {"back", Viewpoint::back},
                       {"side", Viewpoint::side},
                       {"top", Viewpoint::top},
                       {"spawn", Viewpoint::spawn},
                       {"camera", Viewpoint::camera}},
                      "The last two are a scene's own (default: corner)",
                      [&view](Viewpoint from) { view.viewpoint = from; });
    flag_off("--no-large-views", batch_.large_views, "Quicker: draw only the thumbnail of each model");
  }

  void results() {
    group_ = "Results";
    value("--report", "FILE", "Write a JSON report; - is standard output", batch_.report);
    flag("--strict", batch_.strict, "Warnings fail");
    parsed("--allow", "CODE", "With --strict, a warning that does not fail", [&batch = batch_](Text name) {
      batch.allowed.push_back(parse_code(name));
    })->delimiter(',');
    flag("--allow-empty", batch_.allow_empty,
         "For shards: succeed even if no input is convertible or fits the options");
    flag("-q,--quiet", request_.quiet, "Print only failures");
    flag("-v,--verbose", request_.verbose, "Print every input and message, not one line for each kind");
  }

  void flag(Text name, bool& target, Text help) { app_.add_flag(name, target, help)->group(group_); }

  void flag_off(Text name, bool& target, Text help) {
    app_.add_flag_callback(name, [&target] { target = false; }, help)->group(group_);
  }

  void value(Text name, Text type, Text help, std::string& target) {
    parsed(name, type, help, [&target](Text text) { target = text; });
  }

  CLI::Option* list(Text name, Text type, Text help, std::vector<std::string>& target) {
    return parsed(name, type, help, [&target](Text text) { target.push_back(text); });
  }

  /// May be repeated. `take` sees each value in turn.
  CLI::Option* parsed(Text name, Text type, Text help, std::function<void(Text)> take) {
    CLI::callback_t each = [name, take = std::move(take)](const CLI::results_t& texts) {
      for (Text text : texts) {
        if (text.empty()) {
          throw Error(Code::usage, fmt::format("{}: its value is empty", name));
        }
        take(text);
      }
      return true;
    };
    return app_.add_option(name, std::move(each), help)->type_name(type)->take_all()->group(group_);
  }

  template <typename Kind>
  void choice(Text name, const std::vector<std::pair<std::string, Kind>>& kinds, Text help,
              const std::function<void(Kind)>& take) {
    std::vector<std::string> names;
    for (const auto& kind : kinds) {
      names.push_back(kind.first);
    }
    parsed(name, CLI::detail::join(names, "|"), help, [=](Text text) {
      for (const auto& [kind_name, kind] : kinds) {
        if (kind_name == CLI::detail::to_lower(text)) {
          return take(kind);
        }
      }
      reject_choice(name, text, names);
    });
  }

  CLI::App& app_;
  Request& request_;
  Batch& batch_;
  Options& options_;
  std::vector<std::string>& lists_;
  std::string group_ = "Options";
};

/// Shows the inputs, which CLI11 does not know of.
class Help : public CLI::Formatter {
 public:
  Help() { column_width(30); }

  std::string make_usage(const CLI::App* app, std::string name) const override {
    std::string usage = CLI::Formatter::make_usage(app, std::move(name));
    const char* inputs = app->get_name() == "pack" ? " ORIGINAL... --from EDITED" : " INPUT...";
    return app->get_allow_extras() ? usage.insert(usage.size() - 1, inputs) : usage;
  }
};

/// Declaring options is a tenth of a small job, so only the command that is called gets them.
void add_commands(CLI::App& app, Request& request, std::vector<std::string>& lists) {
  const auto add = [&](Command command, const std::string& name, const std::string& help, auto declare) {
    CLI::App& own = *app.add_subcommand(name, help)->group("Commands");
    own.preparse_callback([&, command, declare](std::size_t /*arguments*/) {
      request.command = command;
      std::invoke(declare, Declarations(own, request, lists));
    });
  };
  add(Command::convert, "convert", "Convert files, folders and archives to glTF, OBJ, PNG or DDS",
      [](Declarations&& own) { own.convert("ripkit convert"); });
  add(Command::dump, "dump", "Show what a file holds", &Declarations::dump);
  add(Command::preview, "preview", "Render pictures, and an index.html that shows them", &Declarations::preview);
  add(Command::extract, "extract", "Write the members of archives as stored, decompressed", &Declarations::extract);
  add(Command::pack, "pack", "Put edited pictures, meshes and members back into the game's files", &Declarations::pack);
  add(Command::formats, "formats", "List the formats, and which real files have confirmed", &Declarations::formats);
  app.require_subcommand(0, 1);
  app.footer("Examples:\n  ripkit convert rips -o out\n  ripkit dump rips/XS.car\n  ripkit convert --help");
}

/// Among the words that CLI11 has left over.
void refuse_unknown_options(const CLI::App& command) {
  for (const std::string& word : command.remaining()) {
    if (!word.starts_with('-') || word == "-") {
      continue;
    }
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
      names.push_back(option->get_name());
    }
    const std::string hint = did_you_mean(word.substr(0, word.find('=')), names);
    throw Error(Code::usage, fmt::format("there is no option {}{}", word,
                                         hint.empty() ? "; for a file of that name, put -- before it" : hint));
  }
}

/// For arguments that name no command, and start with `word`.
std::string why_no_command(const CLI::App& app, const std::string& word) {
  if (word.empty() || word.starts_with('-')) {
    return "a command must come first, as in `ripkit convert INPUT`" + did_you_mean(word, {"--help", "--version"});
  }
  std::error_code ignored;
  if (word.find_first_of("./\\") != std::string::npos ||
      std::filesystem::exists(std::u8string(word.begin(), word.end()), ignored)) {
    return fmt::format("a command must come first; did you mean `ripkit convert {1}{0}{1}`?", word,
                       word.contains(' ') ? "\"" : "");
  }
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) {
    names.push_back(command->get_name());
  }
  return fmt::format("there is no command {}{}", word, did_you_mean(word, names));
}

std::vector<std::string> inputs_from(const std::vector<std::string>& words, const std::vector<std::string>& lists) {
  std::vector<std::string> inputs = words;
  for (const std::string& list : lists) {
    inputs.append_range(read_path_list(list));
  }
  return inputs;
}

}  // namespace

std::optional<Request> parse_arguments(std::vector<std::string> arguments, std::optional<FrontEnd> front_end) {
  Request request;
  std::vector<std::string> lists;
  CLI::App app(front_end ? "Turns game assets into glTF, OBJ and PNG"
                         : "Turns game assets into glTF, OBJ and PNG, and puts edits back",
               front_end ? std::string(front_end->name) : "ripkit");
  app.formatter(std::make_shared<Help>())->allow_windows_style_options(false);
  app.set_version_flag("--version", "ripkit " RIPKIT_VERSION);
  if (front_end) {
    request.batch.target = front_end->target;
    Declarations(app, request, lists).convert(front_end->name);
  } else {
    add_commands(app, request, lists);
  }

  const auto mark = std::ranges::find(arguments, "--");
  const std::vector<std::string> literal_inputs(mark == arguments.end() ? mark : mark + 1, arguments.end());
  std::vector<std::string> reversed(std::make_reverse_iterator(mark), arguments.rend());
  std::string fault;
  try {
    app.parse(reversed);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return std::nullopt;
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    fault = error.what();
  }
  if (!front_end && app.get_subcommands().empty()) {
    throw Error(Code::usage, why_no_command(app, arguments.empty() ? "" : arguments.front()));
  }
  // A mistyped option may be why a required one is missing.
  refuse_unknown_options(front_end ? app : *app.get_subcommands().front());
  if (!fault.empty()) {
    throw Error(Code::usage, fault);
  }

  if (request.batch.report == "-" && request.batch.output == "-") {
    throw Error(Code::usage, "-o - and --report - cannot share standard output");
  }
  std::vector<std::string>& inputs = request.batch.inputs = inputs_from(app.remaining(true), lists);
  inputs.append_range(literal_inputs);
  if (std::ranges::contains(inputs, "-") && std::ranges::contains(lists, "-")) {
    throw Error(Code::usage, "the input - and --files-from - cannot share standard input");
  }
  request.batch.also_read = lists;
  if (inputs.empty() && lists.empty() && request.command != Command::formats) {
    throw Error(Code::usage, "no input is given");
  }
  request.report_to_stdout = request.batch.report == "-";
  if (request.report_to_stdout) {
    request.batch.report.clear();
  }
  return request;
}

}  // namespace ripkit::cli
