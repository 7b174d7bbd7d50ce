#include "aggroscope/sim/detail/event_log.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::sim {

EventId EventLog::append(const Event& event, std::string_view text) {
  if (slotOf(end_) == 0) turnPage();
  Page& page = pages_.back().edit();
  page.events.push_back(event);
  if (!text.empty()) {
    const std::size_t added =
        page.texts.emplace_back(slotOf(end_), shorten(text, kMaxTextBytes)).second.size();
    page.textBytes += added;
    textBytes_ += added;
  }
  first_ = std::max(first_, end_ + 1 - kCapacity);
  return end_++;
}

void EventLog::turnPage() {
  constexpr auto kSize = static_cast<EventId>(kPageSize);
  while (!pages_.empty() && (base_ + kSize <= first_ || textBytes_ > kTextBudget)) {
    lastStepBeforeBase_ = pages_.front()->events.back().step;
    textBytes_ -= pages_.front()->textBytes;
    pages_.erase(pages_.begin());
    base_ += kSize;
    first_ = std::max(first_, base_);
  }
  pages_.emplace_back().edit().events.reserve(kPageSize);
}

std::string_view EventLog::text(EventId id) const {
  const auto& texts = pageOf(id).texts;
  const auto found = std::partition_point(texts.begin(), texts.end(),
                                          [&](const auto& text) { return text.first < slotOf(id); });
  return found != texts.end() && found->first == slotOf(id) ? std::string_view(found->second)
                                                            : std::string_view();
}

EventId EventLog::firstAtStep(std::int64_t step) const {
  EventId low = first_;
  for (EventId high = end_; low < high;) {
    const EventId middle = low + (high - low) / 2;
    if ((*this)[middle].step < step) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

std::int32_t EventLog::firstWholeStep() const {
  return 1 + (first_ > base_ ? (*this)[first_ - 1].step : lastStepBeforeBase_);
}

std::size_t EventLog::bytes(const EventLog* earlier) const {
  std::size_t total = pages_.size() * sizeof(CopyOnWrite<Page>);
  // Only an earlier log's last page can have been copied since, so the shared pages all come first.
  for (std::size_t i = pages_.size(); i-- > 0;) {
    const EventId start = base_ + static_cast<EventId>(i * kPageSize);
    if (earlier != nullptr && start >= earlier->base_ && start < earlier->end_ &&
        &earlier->pageOf(start) == &*pages_[i])
      break;
    total += pages_[i]->events.capacity() * sizeof(Event) + pages_[i]->textBytes +
             pages_[i]->texts.size() * sizeof(pages_[i]->texts.front());
  }
  return total;
}

}  // namespace aggroscope::sim
