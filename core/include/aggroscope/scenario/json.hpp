#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

/// Parses JSON as people really save it: in UTF-8 or UTF-16, with a byte-order mark, comments and trailing
/// commas. `file` is only the name that problems give.
Reading<Value> parseJson(std::string_view bytes, std::string_view file = {});

/// The same with another limit than `limits::kNesting`, for JSON that wraps a document as a link does.
Reading<Value> parseJson(std::string_view bytes, std::string_view file, std::size_t mostNesting);

/// Fills in the file, line and column of each problem that has no file yet, by finding its JSON path in
/// `bytes`. A path that is not in the text gets the position of its nearest parent.
void locate(Problems& problems, std::string_view bytes, std::string_view file);

/// Writes a plain value as JSON without white space. Bytes that are not UTF-8 become U+FFFD, and infinity and
/// NaN become null.
std::string toJson(const Value& value);

/// The same on one line, with a space after each comma and colon.
std::string toSpacedJson(const Value& value);

/// The same, laid out for a file, with one entity, row or call on each line.
std::string toReadableJson(const Value& value);

}  // namespace aggroscope::scenario
