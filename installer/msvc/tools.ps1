# Finds the build's tools, and says how to get those that are missing.

$getVisualStudio = 'Add "Desktop development with C++" in the Visual Studio Installer, or run: winget install ' +
    'Microsoft.VisualStudio.2022.BuildTools --override "--passive --wait --includeRecommended ' +
    '--add Microsoft.VisualStudio.Workload.VCTools"'
$getQt = 'In the Qt Online Installer choose "MSVC 2022 64-bit" and, under Additional Libraries, "Qt HTTP Server", ' +
    '"Qt Multimedia", "Qt Speech" and "Qt WebSockets". If it is not in C:\Qt, pass its folder with -Qt.'

function Find-Program([string] $Name) {
    Get-Command $Name -CommandType Application -ErrorAction Ignore | Select-Object -First 1 -ExpandProperty Path
}

function Find-VisualStudio {
    $vswhere = "${env:ProgramFiles(x86)}/Microsoft Visual Studio/Installer/vswhere.exe"
    if (-not (Test-Path -LiteralPath $vswhere)) { return }
    # QCoro needs the compiler of 17.10. Without -products, the Build Tools would not count.
    & $vswhere -latest -products '*' -version '17.10' -requires 'Microsoft.VisualStudio.Component.VC.Tools.x86.x64' `
        -property installationPath
}

function Enter-VisualStudio([string] $Folder) {
    # Their script inherits our settings, and was not written for them.
    Set-StrictMode -Off
    $ErrorActionPreference = 'Continue'
    & "$Folder/Common7/Tools/Launch-VsDevShell.ps1" -Arch amd64 -HostArch amd64 -SkipAutomaticLocation | Out-Null
    $env:VCPKG_VISUAL_STUDIO_PATH = $Folder
}

function Find-CppRuntime {
    if ($env:VCToolsRedistDir) {
        Find-Children (Join-Path $env:VCToolsRedistDir 'x64') 'Microsoft.VC*.CRT' | Select-Object -Last 1
    }
}

function Find-Nsis {
    $usual = "${env:ProgramFiles(x86)}/NSIS/makensis.exe"
    if (Test-Path -LiteralPath $usual) { $usual } else { Find-Program 'makensis.exe' }
}

function Get-QtVersion([string] $Folder) {
    if ((Read-Text "$Folder/mkspecs/qconfig.pri") -match '(?m)^QT_VERSION = ([\d.]+)') { [version] $Matches[1] }
}

function Get-QtProblem([string] $Folder) {
    if (-not $Folder) { return "Qt 6.8 or later. $getQt" }
    $version = Get-QtVersion $Folder
    if (-not $version) { return "Qt: $Folder is not a folder such as C:\Qt\6.8.3\msvc2022_64. $getQt" }
    if ($version -lt [version] '6.8') { return "Qt 6.8 or later: $Folder is $version. $getQt" }
    if (-not (Test-Path -LiteralPath "$Folder/lib/Qt6Core.lib")) {
        return "Qt for MSVC: $Folder is for another compiler. $getQt"
    }
    $absent = 'HttpServer', 'WebSockets', 'Quick', 'Svg', 'TextToSpeech', 'Multimedia' |
        Where-Object { -not (Test-Path -LiteralPath "$Folder/lib/Qt6$_.lib") }
    if ($absent) { "Qt's modules $($absent -join ', ') in $Folder. Add them with the Qt Maintenance Tool." }
}

# The newest that will do, or else the newest, so that its problem can be named.
function Find-Qt {
    $kits = @(Find-Children "$env:SystemDrive/Qt" '6.*' | ForEach-Object { Find-Children $_ 'msvc20??_64' } |
        Sort-Object { Get-QtVersion $_ } -Descending)
    @($kits | Where-Object { -not (Get-QtProblem $_) }) + $kits | Select-Object -First 1
}

function Get-VersionProblem([string] $Program, [version] $Oldest, [string] $Name, [string] $Fix) {
    $path = Find-Program $Program
    if (-not $path) { return "$Name $Oldest or later. $Fix" }
    $found = [regex]::Match("$(Invoke-Program $path '--version')", '\d+(\.\d+)+').Value
    if (-not $found -or [version] $found -lt $Oldest) { "$Name $Oldest or later: $path is $found. $Fix" }
}

# What comes with Visual Studio, once its environment has been entered.
function Get-VisualStudioProblems {
    if (-not (Find-Program 'cl.exe')) { "Visual Studio's compiler, cl.exe. $getVisualStudio" }
    if (-not (Find-Program 'rc.exe')) { 'The Windows SDK. Add "Windows 11 SDK" in the Visual Studio Installer.' }
    if (-not (Find-CppRuntime)) {
        'The C++ runtime. Add the C++ "Redistributable Update" in the Visual Studio Installer.'
    }
    Get-VersionProblem 'cmake.exe' '3.25' 'CMake' 'Run: winget install Kitware.CMake'
    Get-VersionProblem 'ninja.exe' '1.10' 'Ninja' 'Run: winget install Ninja-build.Ninja'
}

# Sets the environment up for the build, and returns the tools that are not on PATH.
function Enter-BuildTools([string] $QtFolder) {
    Write-Step 'Looking for the tools'
    if (-not $QtFolder) { $QtFolder = Find-Qt }
    if ($QtFolder) {
        $QtFolder = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($QtFolder).TrimEnd('\', '/')
    }
    $visualStudio = Find-VisualStudio
    if ($visualStudio) { Enter-VisualStudio $visualStudio }

    $problems = @(
        if ($visualStudio) { Get-VisualStudioProblems } else { "Visual Studio 2022 (17.10) or later. $getVisualStudio" }
        Get-QtProblem $QtFolder
        Get-VersionProblem 'git.exe' '2.20' 'Git' 'Run: winget install Git.Git'
        Get-VersionProblem 'node.exe' '18.18' 'Node' 'Run: winget install OpenJS.NodeJS.LTS'
        if (-not (Find-Program 'npm.cmd')) { 'npm, which comes with Node. Run: winget install OpenJS.NodeJS.LTS' }
        if (-not (Find-Nsis)) { 'NSIS 3. Run: winget install NSIS.NSIS' }
    )
    if ($problems) {
        throw "These are missing:`n  - $($problems -join "`n  - ")`nInstall them, then run this again in a new terminal."
    }

    Write-Host "Visual Studio: $visualStudio`nQt: $QtFolder"
    # CMake reads a backslash as an escape.
    $env:QT_ROOT_DIR = $QtFolder.Replace('\', '/')
    $env:PATH = (Join-Path $QtFolder 'bin') + [IO.Path]::PathSeparator + $env:PATH
    @{ Qt = $QtFolder; Compiler = Find-Program 'cl.exe'; CppRuntime = Find-CppRuntime; Nsis = Find-Nsis }
}
