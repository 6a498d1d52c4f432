cmake_minimum_required(VERSION 3.16)
project(walkguide_ros)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(action_msgs REQUIRED)
find_package(builtin_interfaces REQUIRED)
find_package(geometry_msgs REQUIRED)
find_package(sensor_msgs REQUIRED)
find_package(std_msgs REQUIRED)

rosidl_generate_interfaces(${PROJECT_NAME}
  action/Ask.action
  msg/Caution.msg
  msg/Decision.msg
  msg/Feature.msg
  msg/Guidance.msg
  msg/Hazard.msg
  msg/Relief.msg
  msg/Scene.msg
  msg/Utterance.msg
  DEPENDENCIES action_msgs builtin_interfaces geometry_msgs sensor_msgs std_msgs)

# CMake refuses to export NumPy's headers from a .venv inside the source folder, and no one needs them.
if(TARGET ${PROJECT_NAME}__rosidl_generator_py)
  set_property(TARGET ${PROJECT_NAME}__rosidl_generator_py PROPERTY INTERFACE_INCLUDE_DIRECTORIES "")
endif()

# rosidl already installs a Python package of this name, so ours goes in beside it.
# Its __init__.py is empty, and one from the same second would pass for up to date.
ament_get_python_install_dir(python_dir)
install(CODE "file(REMOVE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${python_dir}/${PROJECT_NAME}/__init__.py\")")
install(DIRECTORY ${PROJECT_NAME} DESTINATION ${python_dir} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY config launch models DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)

foreach(node guide gate speech narrator go2 speed_limit nav2_params)
  configure_file(scripts/node.in nodes/${node} @ONLY)
  install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/nodes/${node} DESTINATION lib/${PROJECT_NAME})
endforeach()

# The tests that need no torch, simulator or download. scripts/test runs all of them.
if(BUILD_TESTING)
  find_package(ament_cmake_test REQUIRED)
  set(results ${AMENT_TEST_RESULTS_DIR}/${PROJECT_NAME}/core.xunit.xml)
  ament_add_test(core
    COMMAND python3 -m pytest @test/core.txt -p no:cacheprovider --junit-xml=${results}
    RESULT_FILE ${results}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    TIMEOUT 1800)
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
