#include "system/refusal.hpp"

#include <string>
#include <system_error>

namespace neurosis::system {
namespace {

class RefusalCategory : public std::error_category {
  const char* name() const noexcept override { return "file"; }
  std::string message(int code) const override {
    switch (static_cast<Refusal>(code)) {
      case Refusal::NotRegular:
        return "Not a regular file";
      case Refusal::Shrunk:
        return "It was cut short while being read";
      case Refusal::HeldOpen:
        return "Another program holds it open; close it there and try again";
      case Refusal::DeviceName:
        return "Windows keeps that name for a device";
    }
    return {};
  }
};

}  // namespace

void refuse(Refusal refusal) {
  static const RefusalCategory category;
  throw std::system_error(static_cast<int>(refusal), category);
}

}  // namespace neurosis::system
