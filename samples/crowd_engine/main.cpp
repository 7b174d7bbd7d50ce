// An example of the aggro manager and its recorder in an engine that shares no code with Aggroscope's own
// world.
#include <chrono>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "game.hpp"

int main(int count, char** words) try {
  const std::map<std::string, crowd::Bug> bugs{{"--missed-wake", crowd::Bug::MissedWake},
                                               {"--wrong-cap", crowd::Bug::WrongCap},
                                               {"--unfinished-chase", crowd::Bug::UnfinishedChase}};
  std::string path;
  crowd::Bug bug = crowd::Bug::None;
  bool live = false;
  bool understood = true;
  for (const std::string& word : std::vector<std::string>(words + 1, words + count)) {
    if (word == "--live") {
      live = true;
    } else if (bugs.contains(word)) {
      bug = bugs.at(word);
    } else {
      understood = understood && path.empty() && !word.starts_with('-');
      path = word;
    }
  }
  if (!understood || path.empty()) {
    std::cerr
        << "crowd_engine FILE [--live] [--missed-wake | --wrong-cap | --unfinished-chase]\n"
           "Records a game hour in FILE at once, or with --live plays ten hours at the pace of the game.\n";
    return 2;
  }

  std::ofstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(path + " cannot be written.");
  crowd::Game game(file, bug, 1);
  const auto began = std::chrono::steady_clock::now();
  for (double realSeconds = 0; realSeconds < (live ? 1200 : 120);) {
    realSeconds += game.playFrame();
    if (live) std::this_thread::sleep_until(began + std::chrono::duration<double>(realSeconds));
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
