# Builds and tests in a colcon workspace on packaged ROS 2, as docs/install.md describes.
name: ROS 2

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  colcon:
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: ros:${{ matrix.distro }}-ros-base
      options: --shm-size=1g # Fast DDS carries the frames in shared memory
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          path: src/walkguide_ros
      - name: Install
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          rosdep update --rosdistro "$ROS_DISTRO"
          rosdep install --from-paths src --ignore-src --default-yes
          python3 -m venv --system-site-packages .venv
          .venv/bin/pip install --upgrade pip
          .venv/bin/pip install 'numpy<2' './src/walkguide_ros[test-core]'
      - name: Build and test
        run: |
          # shellcheck source=/dev/null
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          source .venv/bin/activate
          python -m colcon build
          python -m colcon test --return-code-on-test-failure --event-handlers console_direct+
