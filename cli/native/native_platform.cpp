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

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace aggroscope::cli {
namespace {

namespace fs = std::filesystem;

fs::path toPath(const std::string& utf8) { return {std::u8string(utf8.begin(), utf8.end())}; }

[[noreturn]] void throwLastError() { throw FileError(std::generic_category().message(errno)); }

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

PathKind NativePlatform::kindOf(const std::string& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(toPath(path), ignored);
  if (!fs::exists(status)) return PathKind::Missing;
  return fs::is_directory(status) ? PathKind::Folder : PathKind::File;
}

std::vector<std::string> NativePlatform::listFolder(const std::string& path) try {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(toPath(path))) {
    const std::u8string name = entry.path().filename().u8string();
    names.emplace_back(name.begin(), name.end());
  }
  return names;
} catch (const fs::filesystem_error& error) {
  throw FileError(error.code().message());
}

std::string NativePlatform::readFile(const std::string& path, std::size_t maxBytes) {
  std::ifstream file(toPath(path), std::ios::binary);
  if (!file) throwLastError();
  return readStream(file, maxBytes);
}

void NativePlatform::replaceFile(const std::string& path, std::string_view bytes) try {
  fs::path target = toPath(path);
  const fs::file_status old = fs::status(target);
  const bool isStream = path.starts_with("/dev/std") || (fs::exists(old) && !fs::is_regular_file(old));
  if (isStream) return writeFile(target, bytes, std::ios::app);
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
  throw FileError(error.code().message());
}

std::string NativePlatform::readStandardInput(std::size_t maxBytes) { return readStream(std::cin, maxBytes); }

void NativePlatform::print(std::string_view text) {
  if (!(std::cout << text << std::flush)) throwLastError();
}

void NativePlatform::printError(std::string_view text) { std::cerr << text; }

bool NativePlatform::showsColour() {
#if __has_include(<unistd.h>)
  const char* noColour = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) == 1 && (noColour == nullptr || *noColour == '\0');
#else
  return false;
#endif
}

double NativePlatform::now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace aggroscope::cli
