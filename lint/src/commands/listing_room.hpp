#pragma once

#include <map>
#include <mutex>

#include "report/report.hpp"

namespace neurosis::cli {

/// Some reports list only the first so many findings of a run, errors first. This tells which models come too late
/// for that, so that memory follows what is listed. Any thread may call any member.
class ListingRoom {
 public:
  explicit ListingRoom(std::size_t room) : room_(room) {}

  /// Whether the models before this one already fill the room with findings at or above the level.
  bool isFull(std::size_t model, Level level);
  void add(std::size_t model, const FileReport& file);

 private:
  /// The first models that fill the room, as far as they are known.
  struct Earliest {
    std::map<std::size_t, std::size_t> findingsByModel;
    std::size_t findings = 0;
  };

  std::size_t room_;
  std::mutex lock_;
  std::map<Level, Earliest> earliest_;
};

}  // namespace neurosis::cli
