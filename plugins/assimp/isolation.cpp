#include "isolation.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "importing/refusal.hpp"
#include "wire.hpp"

namespace segue::assimp {
namespace {

/// Calls a system function again for as long as a signal interrupts it.
template <class Call>
auto uninterrupted(Call call) {
  auto result = call();
  while (result == -1 && errno == EINTR) result = call();
  return result;
}

void set_limit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, most);
  setrlimit(resource, &limit);
}

void restrict_this_process(Allowance allowance) {
  // The game's own crash reporter must not take the child's end for the game's.
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGXCPU, SIGALRM}) {
    std::signal(signal, SIG_DFL);
    sigaddset(&signals, signal);
  }
  sigprocmask(SIG_UNBLOCK, &signals, nullptr);

  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_CPU, allowance.processor_seconds);
  // A child that waits for a lock held by one of the game's other threads uses no processor time.
  alarm(20 * allowance.processor_seconds);
  if (std::size_t pages = 0; std::ifstream{"/proc/self/statm"} >> pages) {
    set_limit(RLIMIT_AS, pages * sysconf(_SC_PAGESIZE) + allowance.bytes);
  }
}

[[noreturn]] void run_child(int pipe, Allowance allowance,
                            const std::function<Result<RawAsset>()>& read) {
  try {
    restrict_this_process(allowance);
    const std::string message = to_wire(read());
    for (std::string_view left = message; !left.empty();) {
      const ssize_t sent = uninterrupted([&] { return write(pipe, left.data(), left.size()); });
      if (sent < 0) break;
      left.remove_prefix(sent);
    }
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

std::string read_to_end(int pipe) {
  std::string message;
  std::array<char, 1 << 14> buffer;
  const auto next = [&] { return ::read(pipe, buffer.data(), buffer.size()); };
  for (ssize_t size = 0; (size = uninterrupted(next)) > 0;) message.append(buffer.data(), size);
  return message;
}

}  // namespace

Result<RawAsset> read_isolated(const std::string& file, Allowance allowance,
                               const std::function<Result<RawAsset>()>& read) {
  const auto cannot_start = [&](int error) {
    return failure(file, "unreadable-file",
                   "cannot start a process to read it: " + std::generic_category().message(error));
  };
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return cannot_start(errno);
  const pid_t child = fork();
  const int fork_error = errno;
  if (child == 0) run_child(ends[1], allowance, read);
  close(ends[1]);
  const std::string message = read_to_end(ends[0]);
  close(ends[0]);
  if (child < 0) return cannot_start(fork_error);

  int status = 0;
  uninterrupted([&] { return waitpid(child, &status, 0); });
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM)) {
    return failure(file, "limit",
                   fmt::format("reading the file took more than {} seconds; it may be damaged",
                               allowance.processor_seconds));
  }
  auto result = importing::catch_refusal(file, [&] { return from_wire(message); });
  if (result) return std::move(*result);
  return failure(file, "invalid-asset", "the file is damaged in a way that made Assimp crash");
}

}  // namespace segue::assimp
