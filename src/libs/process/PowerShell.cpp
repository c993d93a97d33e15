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
if ($allMustPass) { $text = Add-Checks $text }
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

/// PowerShell goes on after a failure, so each statement that runs something is followed by a look at how it
/// ended. To find those, a chain is read as a pipeline of the same length, which 5.1 can parse too.
/// `true` is for `step || true`, as in bash.
constexpr char checkAdder[] = R"ps(
function Add-Checks($text) {
    $tokens = $null
    $null = [Management.Automation.Language.Parser]::ParseInput($text, [ref] $tokens, [ref] $null)
    $plain = $text
    foreach ($token in $tokens | Where-Object { [string] $_.Kind -in 'AndAnd', 'OrOr' }) {
        $plain = $plain.Remove($token.Extent.StartOffset, 2).Insert($token.Extent.StartOffset, '| ')
    }
    $isStep = { param($node)
        $node.GetType().Name -in 'PipelineAst', 'AssignmentStatementAst' -and
            $node.Parent.GetType().Name -in 'NamedBlockAst', 'StatementBlockAst' }
    $steps = [Management.Automation.Language.Parser]::ParseInput($plain, [ref] $null, [ref] $null).FindAll($isStep, $true)
    $check = '; if (-not ' + $hasPassed + ' -or $LASTEXITCODE) { if ($LASTEXITCODE) { exit $LASTEXITCODE }; exit 1 }'
    foreach ($end in $steps | ForEach-Object { $_.Extent.EndOffset } | Sort-Object -Descending -Unique) {
        $text = $text.Insert($end, $check)
    }
    $text
}
function true {}
$allMustPass = $true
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

QStringList powerShellArguments(Steps steps)
{
    const QString script =
        QString(chainConverter) + (steps == Steps::AllMustPass ? QString(checkAdder) : QString()) + runner;
    return {"-NoProfile", "-NonInteractive", "-ExecutionPolicy", "RemoteSigned", "-Command", script};
}

} // namespace cr::process
