# What the PowerShell scripts share: the folders, and ways to run programs. Dot-source it.

$root = [IO.Path]::GetFullPath("$PSScriptRoot/../..")
$buildFolder = [IO.Path]::GetFullPath("$root/build/msvc")
$stageFolder = [IO.Path]::GetFullPath("$buildFolder/stage/CursorRemote")
$distFolder = [IO.Path]::GetFullPath("$root/build/dist")

function Write-Step([string] $Title) {
    Write-Host "== $Title" -ForegroundColor Cyan
}

function Exit-WithError([Management.Automation.ErrorRecord] $Failure) {
    [Console]::Error.WriteLine($Failure.Exception.Message)
    # Our own errors are thrown as text, and say all that is needed.
    if ($Failure.TargetObject -ne $Failure.Exception.Message) { [Console]::Error.WriteLine($Failure.ScriptStackTrace) }
    exit 1
}

# PowerShell itself carries on after a program fails.
function Invoke-Program([string] $Program, [string[]] $Arguments, [string] $Fix = 'Its reason is above.') {
    & $Program @Arguments
    if ($LASTEXITCODE -ne 0) { throw "$(Split-Path -Leaf $Program) failed with exit code $LASTEXITCODE. $Fix" }
}

# Start-Process would read brackets in the path as wildcards.
function Start-Program([string] $Program, [string] $CommandLine) {
    $start = New-Object Diagnostics.ProcessStartInfo ([IO.Path]::GetFullPath($Program)), $CommandLine
    $start.UseShellExecute = $false
    [Diagnostics.Process]::Start($start)
}

# Environment variables and the current folder belong to the whole process, which may be the user's shell.
function Invoke-Isolated([scriptblock] $Work) {
    $before = [Environment]::GetEnvironmentVariables()
    Push-Location
    try {
        & $Work
    } finally {
        Pop-Location
        foreach ($name in [Environment]::GetEnvironmentVariables().Keys) {
            if (-not $before.Contains($name)) { Remove-Item -LiteralPath "Env:$name" }
        }
        foreach ($name in $before.Keys) {
            if ($before[$name]) { [Environment]::SetEnvironmentVariable($name, $before[$name]) }
        }
    }
}

# Leaves a program only the libraries and plug-ins that lie beside it, as on a machine without Qt.
function Hide-BuildTools {
    $env:PATH = [IO.Path]::GetFullPath("$env:SystemRoot/System32")
    Remove-Item -Path Env:QT_*, Env:QML*
}

function Read-Text([string] $Path) {
    if (Test-Path -LiteralPath $Path) { [IO.File]::ReadAllText($Path) } else { '' }
}

# Windows PowerShell's own commands would write a byte order mark, or not UTF-8.
function Write-Text([string] $Path, [string] $Text) {
    [IO.File]::WriteAllText($Path, $Text)
}

function New-Folder([string] $Path) {
    [IO.Directory]::CreateDirectory($Path) | Out-Null
}

# The paths in a folder, which need not exist, whose names match a wildcard.
function Find-Children([string] $Folder, [string] $Pattern) {
    if (Test-Path -LiteralPath $Folder -PathType Container) { [IO.Directory]::GetFileSystemEntries($Folder, $Pattern) }
}
