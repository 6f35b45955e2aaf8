#pragma once

#include <atomic>
#include <cstdint>

#include "system/windows/win32.hpp"

namespace neurosis::system {

/// Our end of a pipe to the program, with at most one read or write under way. An unnamed pipe cannot be waited for
/// together with others.
class Pipe {
 public:
  enum class Direction : std::uint8_t { ToProgram, FromProgram };

  explicit Pipe(Direction direction) : done_(checked(Handle(CreateEventW(nullptr, TRUE, FALSE, nullptr)))) {
    static std::atomic<unsigned> serial = 0;
    const std::wstring name = LR"(\\.\pipe\datlint-)" + std::to_wstring(GetCurrentProcessId()) + L'-' +
                              std::to_wstring(GetTickCount64()) + L'-' + std::to_wstring(serial++);
    const bool isOurWrite = direction == Direction::ToProgram;
    const DWORD access = isOurWrite ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    ours_ = checked(Handle(CreateNamedPipeW(name.c_str(), access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                            PIPE_REJECT_REMOTE_CLIENTS, 1, pipeSize, pipeSize, 0, nullptr)));
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const DWORD theirAccess = isOurWrite ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    theirs = checked(Handle(CreateFileW(name.c_str(), theirAccess, 0, &inherited, OPEN_EXISTING, 0, nullptr)));
  }
  ~Pipe() { close(); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  bool isOpen() const { return static_cast<bool>(ours_); }
  bool isBusy() const { return isBusy_; }
  HANDLE doneEvent() const { return done_.get(); }

  void startRead() {
    if (isOpen() && !isBusy_) {
      buffer_.resize(pipeSize);
      start(ReadFile(ours_.get(), buffer_.data(), pipeSize, nullptr, freshRequest()));
    }
  }
  void startWrite(std::string_view bytes) {
    buffer_ = bytes.substr(0, pipeSize);
    start(WriteFile(ours_.get(), buffer_.data(), static_cast<DWORD>(buffer_.size()), nullptr, freshRequest()));
  }

  /// The bytes that the read or write has moved, if it is over. One that fails closes the pipe.
  std::string_view take() {
    DWORD count = 0;
    if (isBusy_ && GetOverlappedResult(ours_.get(), &request_, &count, FALSE) != FALSE) {
      isBusy_ = false;
      return {buffer_.data(), count};
    }
    if (isBusy_ && GetLastError() != ERROR_IO_INCOMPLETE) {
      close();
    }
    return {};
  }

  void close() {
    if (std::exchange(isBusy_, false)) {
      // The system uses the buffer until the request has ended.
      DWORD count = 0;
      CancelIoEx(ours_.get(), &request_);
      GetOverlappedResult(ours_.get(), &request_, &count, TRUE);
    }
    ours_.close();
  }

  Handle theirs;

 private:
  static constexpr DWORD pipeSize = 1 << 16;

  OVERLAPPED* freshRequest() {
    request_ = {};
    request_.hEvent = done_.get();
    return &request_;
  }
  void start(BOOL isDone) {
    isBusy_ = isDone != FALSE || GetLastError() == ERROR_IO_PENDING;
    if (!isBusy_) {
      close();
    }
  }

  Handle ours_;
  Handle done_;
  OVERLAPPED request_{};
  std::string buffer_;
  bool isBusy_ = false;
};

}  // namespace neurosis::system
