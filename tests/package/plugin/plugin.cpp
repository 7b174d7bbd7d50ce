// Gives bad input in each of the ways that do not throw, and prints the problems.
#include <cstdio>
#include <string>
#include <vector>

#include "aggroscope/base/error.hpp"
#include "aggroscope/places/planner.hpp"
#include "aggroscope/sim/world.hpp"

void startPlugin() {
  using namespace aggroscope;
  std::string problem;
  sim::World world({.entities = {{.name = "Mina"}}});

  const std::vector<aggro::SavedSource> twice{{.id = EntityId{1}}, {.id = EntityId{1}}};
  if (!world.aggro().tryLoad({}, twice, problem)) std::puts(problem.c_str());
  if (!places::Planner::create({.walls = {{.points = {{0, 0}}}}}, problem)) std::puts(problem.c_str());
  if (!attempt([&] { world.Load("Never saved"); }, problem)) std::puts(problem.c_str());
}
