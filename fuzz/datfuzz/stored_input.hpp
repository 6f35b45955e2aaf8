// Inputs as files: a user's model among its images, and the failures that a campaign keeps.
#pragma once

#include <string>
#include <vector>

#include "datfuzz/finding.hpp"

namespace datfuzz {

/// A model with the images that it names, or a file that the mutator packed. Only images are read: a model from a
/// stranger must not bring other files into a report.
Input readInput(const std::string& path);

/// Writes an input as `STEM.dat`, where the example's plain images are all that it needs, or else as `STEM/model.dat`
/// with its images. Those before it go to `STEM.before/`. Gives the models' paths in the order in which to run them.
std::vector<std::string> storeTest(const std::string& stem, const TestCase& test);
TestCase readTest(const std::string& stem);
void removeTest(const std::string& stem);

/// The stems of the tests that are stored in a folder, which need not exist.
std::vector<std::string> testsIn(const std::string& folder);

}  // namespace datfuzz
