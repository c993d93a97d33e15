#include "libs/process/PowerShell.h"

#include "libs/process/Process.h"

namespace cr::process {
namespace {

/// Left alone, PowerShell exits only with 0 or 1. In 5.1, $? is also false after a program that has passed,
/// if it wrote to a redirected standard error.
constexpr char runner[] = R"ps(
$OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
$global:LASTEXITCODE = 0
$succeeded = $false
$hasPassed = '($? -or ($Error.Count -and $Error[0].FullyQualifiedErrorId -like ''NativeCommandError*''' +
    ' -and -not $LASTEXITCODE))'
$text = [IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd()
Invoke-Expression ((Convert-Chains $text) + [char]10 + '$succeeded = ' + $hasPassed) | Out-Default
if ($LASTEXITCODE) { exit $LASTEXITCODE }
exit [int](-not $succeeded)
)ps";

/// 5.1 refuses && and ||, which everyone writes, and 7 keeps the exit code of a failure that || has handled.
/// Each becomes an `if` around the pipeline that follows it. Round brackets take no `if`, so such a text
/// stays as it is. $closers has, for each bracket that is open, the text that ends such an `if` there.
constexpr char chainConverter[] = R"ps(
function Convert-Chains($text) {
    $tokens = $null
    $null = [Management.Automation.Language.Parser]::ParseInput($text, [ref] $tokens, [ref] $null)
    $result = ''; $copied = 0; $previous = ''; $closers = [Collections.Stack]::new(@(''))
    foreach ($token in $tokens) {
        $kind = [string] $token.Kind
        if ($kind -eq 'Comment' -or ($kind -eq 'NewLine' -and $previous -in 'AndAnd', 'OrOr', 'Pipe')) { continue }
        if ($kind -in 'AndAnd', 'OrOr', 'Semi', 'NewLine', 'RCurly', 'RParen', 'EndOfInput') {
            $result += $closers.Pop()
        }
        $end = [Math]::Min($token.Extent.EndOffset, $text.Length)
        if ($kind -eq 'AndAnd') {
            $result += '; if (' + $hasPassed + ') { '
            $closers.Push(' } else { Write-Error Skipped -ErrorAction Ignore }')
        } elseif ($kind -eq 'OrOr') {
            $result += '; if (-not ' + $hasPassed + ') { $global:LASTEXITCODE = 0; '
            $closers.Push(' }')
        } else {
            $result += $text.Substring($copied, $end - $copied)
            $opens = $kind -in 'Semi', 'NewLine', 'LCurly', 'AtCurly', 'LParen', 'AtParen', 'DollarParen'
            if ($opens -or -not $closers.Count) { $closers.Push('') }
        }
        $copied = $end; $previous = $kind
    }
    $mistakes = $null
    $null = [Management.Automation.Language.Parser]::ParseInput($result, [ref] $null, [ref] $mistakes)
    if ($mistakes) { $text } else { $result }
}
)ps";

} // namespace

QStringList powerShellPrograms()
{
    return {"pwsh.exe", "powershell.exe"};
}

QString powerShellName()
{
    const bool hasSeven = !findProgram(powerShellPrograms().first(), {}).isEmpty();
    return hasSeven ? QString("PowerShell 7") : QString("Windows PowerShell 5.1");
}

QStringList powerShellArguments()
{
    return {"-NoProfile",   "-NonInteractive", "-ExecutionPolicy",
            "RemoteSigned", "-Command",        QString(chainConverter) + runner};
}

} // namespace cr::process
