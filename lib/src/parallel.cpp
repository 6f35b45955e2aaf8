#include "neurosis/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace neurosis {

void parallelFor(unsigned jobs, std::size_t tasks, const std::function<void(std::size_t, unsigned)>& work) {
  if (jobs <= 1 || tasks <= 1) {
    for (std::size_t task = 0; task < tasks; ++task) {
      work(task, 0);
    }
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::mutex failureLock;
  std::exception_ptr failure;
  const auto takeTasks = [&](unsigned worker) {
    try {
      for (std::size_t task = next++; task < tasks; task = next++) {
        work(task, worker);
      }
    } catch (...) {
      next = tasks;
      const std::scoped_lock lock(failureLock);
      failure = failure ? failure : std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (unsigned worker = 1; worker < jobs && worker < tasks; ++worker) {
      try {
        threads.emplace_back(takeTasks, worker);
      } catch (const std::system_error&) {
        break;  // The threads there are do the same work.
      }
    }
    takeTasks(0);
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace neurosis
