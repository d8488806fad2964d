cmake_minimum_required(VERSION 4.4)
project(to-glb LANGUAGES CXX)

if(RIPKIT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(ripkit GIT_REPOSITORY ${RIPKIT_GIT_URL} GIT_TAG ${RIPKIT_GIT_TAG})
  FetchContent_MakeAvailable(ripkit)
else()
  find_package(ripkit 0.1 REQUIRED)
endif()

add_executable(to-glb main.cpp)
target_link_libraries(to-glb PRIVATE ripkit::ripkit)
