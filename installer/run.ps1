<#
.SYNOPSIS
Builds CursorRemote with MSVC, makes its installer and portable zip in build\dist, and starts it.

.DESCRIPTION
It first names every tool that is missing, with the way to get it. See docs\windows-build.md.

.PARAMETER Qt
The folder of a Qt for MSVC, such as C:\Qt\6.8.3\msvc2022_64. The default is QT_ROOT_DIR, or else the newest in C:\Qt.

.PARAMETER Test
Also builds and runs the tests, and makes no installer if one fails.

.PARAMETER NoStart
Does not start the app.

.EXAMPLE
powershell -ExecutionPolicy Bypass -File installer\run.ps1 -Test -NoStart
#>
#Requires -Version 5.1
[CmdletBinding(PositionalBinding = $false)]
param([string] $Qt = $env:QT_ROOT_DIR, [switch] $Test, [switch] $NoStart)

Set-StrictMode -Version Latest
$ErrorActionPreference = 'Stop'
foreach ($part in 'common', 'tools', 'build', 'stage', 'package') { . "$PSScriptRoot/msvc/$part.ps1" }

try {
    Assert-NotRunning
    # The app must start with none of the build's folders on PATH, as it will for its users.
    Invoke-Isolated {
        $tools = Enter-BuildTools $Qt
        Set-Location -LiteralPath $root
        Install-Vcpkg
        Invoke-Build $tools -Test:$Test
        New-Stage $tools
        New-Packages $tools
    }
    if (-not $NoStart) {
        Write-Step 'Starting CursorRemote'
        Start-Program "$stageFolder/cursor-remote.exe" | Out-Null
    }
} catch {
    Exit-WithError $_
}
