// The peer of self-intersection. Reads an OBJ file, and writes the seconds that CGAL's search alone takes.
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/self_intersections.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/boost/graph/IO/OBJ.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <vector>

int main(int argc, char** argv) try {
  using Mesh = CGAL::Surface_mesh<CGAL::Exact_predicates_inexact_constructions_kernel::Point_3>;
  Mesh mesh;
  if (argc != 3 || !CGAL::IO::read_OBJ(std::string(argv[1]), mesh)) {
    std::cerr << "usage: bench_cgal MESH.obj SECONDS.txt\n";
    return 2;
  }
  std::vector<std::pair<Mesh::Face_index, Mesh::Face_index>> pairs;
  const auto start = std::chrono::steady_clock::now();
  CGAL::Polygon_mesh_processing::self_intersections(mesh, std::back_inserter(pairs));
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  std::ofstream(argv[2]) << seconds.count() << '\n';
  std::cout << pairs.size() << " pairs\n";
  return 0;
} catch (...) {
  std::cerr << "CGAL failed\n";
  return 2;
}
