// Good models that several rules use as their example. The examples are checked in a folder that holds crate.png
// (64 by 64 pixels), banner.png (100 by 60) and torn.png (cut short).
#pragma once

#include <string_view>

namespace neurosis::examples {

inline constexpr std::string_view triangle = R"(0.5
0 3 1
0 0 0 0
1 1 0 0
2 0 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
)";

inline constexpr std::string_view texturedTriangle = R"(0.5
1 3 1
crate.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1 0 0 1
)";

inline constexpr std::string_view square = R"(0.5
0 4 2
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 1 3 2 1 0 1 1 0 1
)";

inline constexpr std::string_view strip = R"(0.5
0 5 3
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
4 2 0 0
0 -1 0 0 1 2 0 0 0 0 0 0
1 -1 0 1 3 2 0 0 0 0 0 0
2 -1 0 1 4 3 0 0 0 0 0 0
)";

inline constexpr std::string_view tetrahedron = R"(0.5
0 4 4
0 0 0 0
1 1 0 0
2 0 1 0
3 0 0 1
0 -1 0 0 2 1 0 0 0 0 0 0
1 -1 0 0 1 3 0 0 0 0 0 0
2 -1 0 0 3 2 0 0 0 0 0 0
3 -1 0 1 2 3 0 0 0 0 0 0
)";

}  // namespace neurosis::examples
