#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace neurosis::cli {

/// A value that is worked out once, by the first thread that asks.
template <typename Value>
class Once {
 public:
  template <typename Make>
  Value& get(const Make& make) {
    const std::scoped_lock lock(lock_);
    if (!value_) {
      value_.emplace(make());
    }
    return *value_;
  }

 private:
  std::mutex lock_;
  std::optional<Value> value_;
};

/// One such value for each key. It stays where it is for as long as the memo lives.
template <typename Value>
class Memo {
 public:
  template <typename Make>
  Value& get(const std::string& key, const Make& make) {
    std::unique_lock lock(lock_);
    Once<Value>& slot = slots_[key];
    lock.unlock();
    return slot.get(make);
  }

 private:
  std::mutex lock_;
  std::unordered_map<std::string, Once<Value>> slots_;
};

}  // namespace neurosis::cli
