#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/wide_text.hpp"
#include "cli/process.hpp"

namespace ripkit::cli {
namespace {

std::atomic<bool> interrupted = false;

BOOL WINAPI note_interrupt(DWORD event) {
  const bool is_first = !interrupted.exchange(true);
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
    Sleep(INFINITE);  // The window is closing. Windows allows a few seconds more, but only until this returns.
  }
  return is_first ? TRUE : FALSE;
}

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

/// Not _isatty(), which says yes to NUL.
bool is_console(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

}  // namespace

std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
  }
  // argv is in the system's code page, which lacks most characters.
  int count = 0;
  const std::unique_ptr<wchar_t*[], decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count),
                                                                LocalFree);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) {
    arguments.push_back(narrow(words[i]));
  }
  return arguments;
}

bool has_own_window() {
  STARTUPINFOW start{};
  GetStartupInfoW(&start);
  const bool is_hidden =
      GetConsoleWindow() == nullptr || ((start.dwFlags & STARTF_USESHOWWINDOW) != 0 && start.wShowWindow == SW_HIDE);
  std::array<DWORD, 2> sharers{};
  return !is_hidden && is_console(stdin) && is_console(stderr) &&
         GetConsoleProcessList(sharers.data(), sharers.size()) == 1;
}

bool messages_go_to_terminal() { return is_console(stderr); }

std::optional<std::size_t> terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO info{};
  if (GetConsoleScreenBufferInfo(handle_of(stderr), &info) == 0) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(info.srWindow.Right - info.srWindow.Left + 1);
}

bool enable_escapes() {
  // Wine's console accepts the mode, and then shows the escapes as text.
  if (GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr) {
    return false;
  }
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stderr), &mode) != 0 &&
         SetConsoleMode(handle_of(stderr), mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool write_text(std::FILE* stream, std::string_view text) {
  if (!is_console(stream)) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  }
  // A console would take bytes to be in its code page.
  const std::wstring whole = wide(text);
  DWORD count = 0;
  for (std::wstring_view left = whole; !left.empty(); left.remove_prefix(count)) {
    if (WriteConsoleW(handle_of(stream), left.data(), static_cast<DWORD>(left.size()), &count, nullptr) == 0) {
      return false;
    }
  }
  return true;
}

const std::atomic<bool>& catch_interrupts() {
  SetConsoleCtrlHandler(note_interrupt, TRUE);
  return interrupted;
}

int end_process(int code) {
  // Never by way of exit(): as the workers end, MinGW would free their thread_local objects before destroying them
  // (GCC bug 83562).
  std::fflush(nullptr);
  ExitProcess(interrupted ? STATUS_CONTROL_C_EXIT : code);
}

}  // namespace ripkit::cli
