# The build needs CMake 3.25 and nlohmann/json 3.11, which the older base image lacks.
FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends ninja-build zip libcli11-dev libfmt-dev \
    libjpeg-dev libpng-dev libpugixml-dev libutf8proc-dev libxxhash-dev nlohmann-json3-dev
COPY . $SRC/datlint
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/datlint
