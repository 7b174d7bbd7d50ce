#include "native_platform.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <system_error>
#include <thread>

#include "aggroscope/base/detail/text.hpp"
#include "streams.hpp"
#include "thread_pool.hpp"

namespace aggroscope::cli {
namespace {

namespace fs = std::filesystem;

fs::path toPath(const std::string& utf8) { return {std::u8string(utf8.begin(), utf8.end())}; }

[[noreturn]] void throwLastError() { throw FileError(std::generic_category().message(errno)); }

/// The generic wording is ASCII, where Windows would give its own in the user's code page.
[[noreturn]] void throwCauseOf(const fs::filesystem_error& error) {
  throw FileError(error.code().default_error_condition().message());
}

/// A device or a pipe, which is written to directly.
bool isStream(const std::string& path) { return path.starts_with("/dev/std") || fs::is_other(toPath(path)); }

std::string readStream(std::istream& stream, std::size_t maxBytes) {
  std::string bytes;
  std::array<char, 65536> block{};
  while (stream && bytes.size() < maxBytes) {
    stream.read(block.data(), static_cast<std::streamsize>(std::min(block.size(), maxBytes - bytes.size())));
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.bad()) throwLastError();
  return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes, std::ios::openmode mode) {
  std::ofstream file(path, std::ios::binary | mode);
  if (!file) throwLastError();
  file << bytes;
  file.close();
  if (!file) throwLastError();
}

}  // namespace

std::string toUtf8(const fs::path& path) {
  const std::u8string utf8 = path.u8string();
  return {utf8.begin(), utf8.end()};
}

PathKind NativePlatform::kindOf(const std::string& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(toPath(path), ignored);
  if (!fs::exists(status)) return PathKind::Missing;
  return fs::is_directory(status) ? PathKind::Folder : PathKind::File;
}

std::vector<std::string> NativePlatform::listFolder(const std::string& path) try {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(toPath(path))) {
    names.push_back(toUtf8(entry.path().filename()));
  }
  return names;
} catch (const fs::filesystem_error& error) {
  throwCauseOf(error);
}

std::string NativePlatform::realPath(const std::string& path) try {
  if (isStream(path)) return {};
  std::string real = toUtf8(fs::weakly_canonical(fs::absolute(toPath(path))));
#ifdef _WIN32
  std::transform(real.begin(), real.end(), real.begin(), lowerCase);
#endif
  return real;
} catch (const fs::filesystem_error& error) {
  throwCauseOf(error);
}

std::string NativePlatform::readFile(const std::string& path, std::size_t maxBytes) {
  std::ifstream file(toPath(path), std::ios::binary);
  if (!file) throwLastError();
  return readStream(file, maxBytes);
}

void NativePlatform::replaceFile(const std::string& path, std::string_view bytes) try {
  fs::path target = toPath(path);
  if (isStream(path)) return writeFile(target, bytes, std::ios::app);
  const fs::file_status old = fs::status(target);
  // Renaming onto a symbolic link would replace the link, not the file that it names.
  if (fs::exists(old)) target = fs::canonical(target);

  if (target.has_parent_path()) fs::create_directories(target.parent_path());

  fs::path draft = target;
  draft += "." + std::to_string(std::random_device()()) + ".tmp";
  try {
    writeFile(draft, bytes, std::ios::trunc);
    if (fs::exists(old)) fs::permissions(draft, old.permissions());
    fs::rename(draft, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
} catch (const fs::filesystem_error& error) {
  throwCauseOf(error);
}

void NativePlatform::appendToFile(const std::string& path, std::string_view bytes) {
  writeFile(toPath(path), bytes, std::ios::app);
}

std::string NativePlatform::readStandardInput(std::size_t maxBytes) { return readStream(std::cin, maxBytes); }

void NativePlatform::streamFile(const std::string& path, const std::function<void(std::string_view)>& take) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 20U;
  std::ifstream file;
  if (path != "-") file.open(toPath(path), std::ios::binary);
  if (!file) throwLastError();
  for (std::istream& stream = path == "-" ? std::cin : file; stream;) take(readStream(stream, kPieceBytes));
}

void NativePlatform::print(std::string_view text) { writeStandardOutput(text); }

void NativePlatform::printError(std::string_view text) { std::cerr << text; }

bool NativePlatform::showsColour() {
  const char* noColour = std::getenv("NO_COLOR");
  return (noColour == nullptr || *noColour == '\0') && standardOutputTakesColour();
}

bool NativePlatform::showsProgress() { return standardErrorIsTerminal(); }

int NativePlatform::coreCount() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

std::unique_ptr<WorkerPool> NativePlatform::makeWorkerPool(std::string job, std::int32_t tasks) {
  return makeThreadPool(std::move(job), tasks);
}

double NativePlatform::now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace aggroscope::cli
