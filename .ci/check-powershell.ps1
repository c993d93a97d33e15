# check-powershell.ps1 FILE...: fails on a syntax error, or on what PowerShell 7 takes and Windows PowerShell 5.1 does not.
using namespace System.Management.Automation.Language

$newOperators = 'AndAnd', 'OrOr', 'QuestionMark', 'QuestionQuestion', 'QuestionQuestionEquals', 'QuestionDot',
    'QuestionLBracket'

function Get-Faults([string] $Path) {
    $tokens = $errors = $null
    $tree = [Parser]::ParseFile((Convert-Path -LiteralPath $Path), [ref] $tokens, [ref] $errors)
    $report = { "${Path}:$($args[0].Extent.StartLineNumber): $($args[1])" }

    foreach ($found in $errors) { & $report $found $found.Message }
    foreach ($token in $tokens) {
        if ($token.Kind -in $newOperators) { & $report $token "5.1 has no $($token.Text) operator." }
        if ($token.Text -cmatch '[^\x00-\x7f]') { & $report $token '5.1 does not read scripts as UTF-8; keep to ASCII.' }
    }
    $longJoins = $tree.FindAll({
            $args[0] -is [CommandAst] -and $args[0].GetCommandName() -eq 'Join-Path' -and
            @($args[0].CommandElements | Where-Object { $_ -isnot [CommandParameterAst] }).Count -gt 3
        }, $true)
    foreach ($join in $longJoins) { & $report $join "5.1's Join-Path joins only two paths." }
}

$ErrorActionPreference = 'Stop'
$faults = $args | ForEach-Object { Get-Faults $_ }
$faults
if ($faults) { exit 1 }
