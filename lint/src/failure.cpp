#include "failure.hpp"

#include <new>
#include <system_error>

namespace neurosis::cli {

std::string describeFailure(std::string_view what) {
  std::string why;
  try {
    throw;
  } catch (const std::system_error& error) {
    why = error.code().message();
  } catch (const Failure& failure) {
    why = failure.what();
  } catch (const std::bad_alloc&) {
    why = "Out of memory";
  }
  return std::string(what) + ": " + why;
}

}  // namespace neurosis::cli
