#include "cli/cli.hpp"

int main(int argc, char** argv) { return ripkit::cli::run(argc, argv, {{"rip2png", ripkit::Target::png}}); }
