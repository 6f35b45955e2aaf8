#include "check.hpp"

namespace neurosis::rules {

extern constexpr Rule tooLarge{
    .name = "too-large",
    .scope = Rule::Scope::Format,
    .summary = "The file has 4 GiB or more, or too many bad lines to check",
    .explanation =
        "A model must be smaller than 4 GiB, which is about 40 million triangles. A larger file is refused without "
        "being read. Split the model, or exclude the file if it is not one. Checking also stops once the "
        "lines that are damaged, stray or out of order outnumber the declared records by 100,000.",
    .bad = {"", "Any file of 4,294,967,296 bytes or more."},
    .good = {examples::triangle},
};

}  // namespace neurosis::rules
