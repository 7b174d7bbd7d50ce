// Reads the code of definition files (G26): the variables, functions and tables that their annotations are
// about. Lua's own parser would drop the comments, and would stop at a file's first mistake.

#include <algorithm>
#include <charconv>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "annotations.hpp"

namespace aggroscope::scenario {
namespace {

/// Cuts Lua into names, numbers, strings and signs, and hands the annotations between them to their reader.
class LuaTokens {
 public:
  LuaTokens(std::string_view text, Annotations& annotations) : rest_(text), annotations_(annotations) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  /// The next token, or empty at the end. Looking at it reads the comments in front of it.
  std::string_view peek() {
    if (next_.empty()) next_ = cut();
    return next_;
  }
  std::string_view take() {
    peek();
    return std::exchange(next_, {});
  }
  /// Unlike `peek`, this reads no comment, so it may follow the last token of a statement.
  bool takeOnLine(char sign) {
    const std::size_t at = rest_.find_first_not_of(" \t");
    return next_.empty() && at != std::string_view::npos && rest_[at] == sign && !take().empty();
  }
  bool takeIf(std::string_view token) { return peek() == token && !take().empty(); }

 private:
  std::string_view cutFirst(std::size_t length) {
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(token.size());
    return token;
  }

  /// The length of the text up to the end of the `[==[ ... ]==]` at `start`, or 0 if there is none.
  [[nodiscard]] std::size_t longBracketEnd(std::size_t start) const {
    if (start >= rest_.size() || rest_[start] != '[') return 0;
    const std::size_t second = rest_.find_first_not_of('=', start + 1);
    if (second == std::string_view::npos || rest_[second] != '[') return 0;
    const std::string closing = concat(']', rest_.substr(start + 1, second - start - 1), ']');
    return std::min(rest_.find(closing, second), rest_.size()) + closing.size();
  }

  std::string_view cut() {
    for (cutFirst(rest_.find_first_not_of(" \t\r\n")); rest_.starts_with("--");
         cutFirst(rest_.find_first_not_of(" \t\r\n"))) {
      const std::size_t end = longBracketEnd(2);
      const std::string_view comment = cutFirst(end > 0 ? end : rest_.find('\n'));
      if (comment.starts_with("---")) annotations_.read(comment.substr(3));
    }
    if (rest_.empty()) return {};
    if (const std::size_t end = longBracketEnd(0)) return cutFirst(end);
    std::size_t length = 1;
    if (const char first = rest_.front(); first == '"' || first == '\'') {
      while (length < rest_.size() && rest_[length] != first && rest_[length] != '\n')
        length += rest_[length] == '\\' ? 2 : 1;
      ++length;
    } else if (isNameLetter(first)) {
      while (length < rest_.size() && isNameLetter(rest_[length])) ++length;
    } else if (rest_.starts_with("...")) {
      length = 3;
    } else if (rest_.starts_with("==") || rest_.starts_with("..")) {
      length = 2;
    }
    return cutFirst(length);
  }

  std::string_view rest_;
  std::string_view next_;
  Annotations& annotations_;
};

bool isIdentifier(std::string_view token) {
  return !token.empty() && isNameLetter(token.front()) && (token.front() < '0' || token.front() > '9');
}

bool opensBlock(std::string_view token) {
  return token == "function" || token == "if" || token == "do" || token == "repeat";
}

/// A table that no `---@class` names is a type too, under its path: `inzoi.cli`. Globals are members of `_G`.
class DefinitionReader {
 public:
  void read(std::string_view text) {
    LuaTokens tokens(text, annotations_);
    tokens_ = &tokens;
    locals_.clear();
    while (!tokens.peek().empty()) {
      readStatement();
      annotations_.clear();
    }
    annotations_.clear();
    tokens_ = nullptr;
  }

  GameTypes finish() && {
    // One file may add to a global before another says which class it has.
    for (const auto& [path, name] : classOfGlobal_) {
      if (path == name) continue;
      if (auto unnamed = types_.extract(path); unnamed && unnamed.mapped().isWhole) {
        types_.insert(std::move(unnamed));
      } else if (unnamed) {
        types_[name].members.merge(unnamed.mapped().members);
      }
    }
    types_.erase("");
    return std::move(types_);
  }

 private:
  /// The type whose members a variable or a path holds. It is empty for a local without a class.
  std::string typeAt(const std::string& path) const {
    const auto local = locals_.find(path.substr(0, path.find('.')));
    if (local == locals_.end()) return std::string(withoutNamespace(path));
    const std::string inner = path.substr(local->first.size());
    return local->second.empty() ? "" : std::string(withoutNamespace(local->second + inner));
  }

  void readStatement() {
    const bool isLocal = tokens_->takeIf("local");
    const bool isFunction = tokens_->takeIf("function");
    const std::string_view first = tokens_->take();
    if (!isIdentifier(first) || opensBlock(first)) return skip(first);

    std::string owner;
    std::string_view name = first;
    bool hasColon = false;
    while (!hasColon) {
      hasColon = tokens_->takeOnLine(':');
      if (!hasColon && !tokens_->takeOnLine('.')) break;
      owner += concat(owner.empty() ? "" : ".", name);
      name = tokens_->take();
    }
    if (isLocal) locals_[std::string(name)] = annotations_.declaredType();
    if (!isFunction && !tokens_->takeOnLine('=')) return;

    const std::string path = concat(owner, owner.empty() ? "" : ".", name);
    const bool isGlobal = !locals_.contains(first);
    GameMember& member = types_[!owner.empty() ? typeAt(owner)
                                : isGlobal     ? "_G"
                                               : ""]
                             .members[std::string(name)];
    if (isFunction) return readFunction(member, hasColon);
    const std::string declared = annotations_.declaredType();
    if (isGlobal && !declared.empty()) classOfGlobal_.emplace(typeAt(path), declared);
    readValue(member, declared.empty() ? typeAt(path) : declared, 0);
  }

  /// If the value is a table, its members go to the type `name`.
  void readValue(GameMember& member, const std::string& name, int depth) {
    constexpr int kMaxDepth = 20;
    if (!annotations_.variableType().empty()) setType(member, annotations_.variableType());
    if (!annotations_.declaredType().empty()) member.type = annotations_.declaredType();
    if (tokens_->takeIf("function")) return readFunction(member, false);
    if (depth < kMaxDepth && tokens_->takeIf("{")) {
      if (member.type.empty()) member.type = name;
      return readTable(name, depth);
    }
    const bool isNegative = tokens_->takeIf("-");
    std::string_view token = tokens_->take();
    const int base = token.starts_with("0x") ? 16 : 10;
    if (base == 16) token.remove_prefix(2);
    std::int64_t number = 0;
    const char* end = token.data() + token.size();
    if (!token.empty() && std::from_chars(token.data(), end, number, base).ptr == end)
      member.number = isNegative ? -number : number;
    skip(token);
  }

  void readTable(const std::string& name, int depth) {
    for (annotations_.clear(); !tokens_->peek().empty() && !tokens_->takeIf("}"); annotations_.clear()) {
      std::string_view key = tokens_->take();
      if (key == "[" && tokens_->peek().size() > 2 && !isNameLetter(tokens_->peek().front())) {
        key = tokens_->take();
        key = key.substr(1, key.size() - 2);
        tokens_->takeIf("]");
      }
      if (!isIdentifier(key) || !tokens_->takeOnLine('=')) {
        skip(key);
        continue;
      }
      GameMember& member = types_[name].members[std::string(key)];
      const std::string inner(name.empty() ? "" : withoutNamespace(concat(name, '.', key)));
      readValue(member,
                annotations_.declaredType().empty() ? inner : std::string(annotations_.declaredType()),
                depth + 1);
      // A number that an operator follows is not the whole value.
      const std::string_view next = tokens_->peek();
      if (next != "," && next != ";" && next != "}") member.number.reset();
    }
  }

  void readFunction(GameMember& member, bool hasColon) {
    std::vector<std::string_view> names;
    while (!tokens_->peek().empty() && !tokens_->takeIf(")")) {
      if (const std::string_view token = tokens_->take(); token != "(" && token != ",")
        names.push_back(token);
    }
    for (GameSignature& signature : annotations_.signatures(names, hasColon))
      member.signatures.push_back(std::move(signature));
    skip("function");
  }

  /// If the token opens a block or a bracket, takes all up to its end.
  void skip(std::string_view token) {
    for (int depth = 0; !token.empty(); token = tokens_->take()) {
      if (opensBlock(token) || token == "{" || token == "(") ++depth;
      if (token == "end" || token == "until" || token == "}" || token == ")") --depth;
      if (depth <= 0) return;
    }
  }

  GameTypes types_;
  Annotations annotations_{types_};
  LuaTokens* tokens_ = nullptr;
  std::map<std::string, std::string, std::less<>> locals_;  ///< The class of each, or empty.
  std::map<std::string, std::string> classOfGlobal_;
};

}  // namespace

GameTypes readDefinitions(const Files& files) {
  DefinitionReader reader;
  for (const File& file : files) reader.read(file.text);
  return std::move(reader).finish();
}

}  // namespace aggroscope::scenario
