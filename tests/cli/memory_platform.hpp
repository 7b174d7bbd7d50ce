#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <map>
#include <set>

#include "aggroscope/cli/platform.hpp"

namespace aggroscope::test {

inline auto says(const std::string& words) { return Catch::Matchers::ContainsSubstring(words); }

/// Does one task at each `collect`, on the caller's thread.
class InlinePool final : public cli::WorkerPool {
 public:
  InlinePool(std::string_view job, std::int32_t tasks) : run_(cli::makeTaskRunner(job)), tasks_(tasks) {}

  void addWorker() override {}
  Heartbeat heartbeatOf(std::size_t /*worker*/) override { return {next_ < tasks_ ? next_ : kEnded, next_}; }
  void abandon(std::size_t /*worker*/) override {}
  void stop() override { tasks_ = next_; }

  std::vector<Result> collect() override {
    if (next_ == tasks_) return {};
    const std::int32_t task = next_++;
    return {{task, run_(task, [] { return true; })}};
  }

 private:
  cli::TaskRunner run_;
  std::int32_t tasks_;
  std::int32_t next_ = 0;
};

/// A machine that is only a map of files.
class MemoryPlatform final : public cli::Platform {
 public:
  std::map<std::string, std::string> files;
  std::string input;
  std::string out;
  std::string errors;
  std::vector<std::string> checkpoints;
  bool colour = false;
  bool diskIsFull = false;

  /// Runs the command line afresh, and gives its exit status.
  int operator()(const std::vector<std::string>& words) {
    out.clear();
    errors.clear();
    return cli::runCommandLine(words, *this);
  }

  cli::PathKind kindOf(const std::string& path) override {
    if (files.contains(path)) return cli::PathKind::File;
    return listFolder(path).empty() ? cli::PathKind::Missing : cli::PathKind::Folder;
  }

  std::vector<std::string> listFolder(const std::string& path) override {
    std::string prefix = path.ends_with('/') ? path : path + '/';
    if (path == ".") prefix.clear();
    std::set<std::string> names;
    for (const auto& [name, bytes] : files) {
      if (name.starts_with(prefix))
        names.insert(name.substr(prefix.size(), name.find('/', prefix.size()) - prefix.size()));
    }
    return {names.rbegin(), names.rend()};
  }

  std::string realPath(const std::string& path) override {
    return path.starts_with("./") ? path.substr(2) : path;
  }

  std::string readFile(const std::string& path, std::size_t maxBytes) override {
    return files.at(path).substr(0, maxBytes);
  }

  void replaceFile(const std::string& path, std::string_view bytes) override {
    if (diskIsFull) throw cli::FileError("no space left");
    files[path] = bytes;
  }

  void appendToFile(const std::string& path, std::string_view bytes) override { files.at(path) += bytes; }

  std::string readStandardInput(std::size_t maxBytes) override { return input.substr(0, maxBytes); }
  void streamFile(const std::string& path, const std::function<void(std::string_view)>& take) override {
    take(path == "-" ? input : files.at(path));
  }
  void print(std::string_view text) override { out += text; }
  void printError(std::string_view text) override { errors += text; }
  bool showsColour() override { return colour; }
  bool showsProgress() override { return false; }
  int coreCount() override { return 1; }
  std::unique_ptr<cli::WorkerPool> makeWorkerPool(std::string job, std::int32_t tasks) override {
    return std::make_unique<InlinePool>(job, tasks);
  }
  double now() override { return 0; }
  void watch(double /*seconds*/) override {}
  void progress() override {}
  void keepCheckpoint(std::string checkpoint) override { checkpoints.push_back(std::move(checkpoint)); }
};

}  // namespace aggroscope::test
