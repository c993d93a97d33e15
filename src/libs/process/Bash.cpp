#include "libs/process/Bash.h"

namespace cr::process {
namespace {

/// `set -e` goes on after `a && b` if a fails, and after `! a`. So each later statement is followed by one
/// that only repeats its exit code. Bash's own parser finds where a statement ends: there that addition is
/// valid, and a stray `;;;` is not, as it would be in a string or a comment. A bare `wait` would hide a
/// background job's failure; one that the command has killed is none. The subshell keeps `set -e` from a
/// login shell's ~/.bash_logout.
constexpr char stepRunner[] = R"bash(
parses() { BASH_ENV= "$BASH" -O extglob -n -c -- "$1" 2>/dev/null; }
withChecks() {
    local seen= rest=$1 check='; (exit $?) '
    while [[ $rest ]]; do
        if [[ $rest == [$';\n']* || $rest == [[:blank:]]#* ]] && [[ $seen == *'&&'* || $seen == *'! '* ]] &&
            parses "$seen$check$rest" && ! parses "$seen ;;; $rest"; then
            seen+=$check
        fi
        seen+=${rest:0:1} rest=${rest:1}
    done
    printf %s "$seen"
}
wait() {
    if (($#)); then builtin wait "$@"; return; fi
    local job code=0
    for job in $(jobs -p) ${!startedJobs[@]}; do
        ((job == 0)) || builtin wait "$job" || case $? in 130 | 143) ;; *) code=$? ;; esac
    done
    startedJobs=()
    return $code
}
(trap 'startedJobs[${!:-0}]=' DEBUG; eval "shopt -s inherit_errexit; set -e --; $(withChecks "$1")")
)bash";

} // namespace

QStringList bashArguments(const QString &command, Steps steps)
{
    // Without pipefail, `npm test | tail` would always pass.
    const QStringList options{"-o", "pipefail", "-c", "--"};
    return options +
           (steps == Steps::LastDecides ? QStringList{command} : QStringList{stepRunner, "bash", command});
}

} // namespace cr::process
