# Builds with the msvc preset, which has vcpkg build the libraries in vcpkg.json.

# A copy of our own, at the manifest's baseline: one that is already here may be older than that.
function Install-Vcpkg {
    $folder = [IO.Path]::GetFullPath("$root/build/vcpkg")
    $commit = (Read-Text "$root/vcpkg.json" | ConvertFrom-Json).'builtin-baseline'
    $env:VCPKG_ROOT = $folder
    if ((Read-Text "$folder/.installed") -eq $commit) { return }

    Write-Step 'Fetching vcpkg'
    $offline = 'Check that github.com can be reached, then run this again.'
    Invoke-Program 'git.exe' @('init', '--quiet', $folder)
    # With its history, which holds the older ports that the manifest asks for.
    Invoke-Program 'git.exe' @('-C', $folder, 'fetch', 'https://github.com/microsoft/vcpkg.git', $commit) $offline
    Invoke-Program 'git.exe' @('-C', $folder, '-c', 'core.longpaths=true', 'checkout', '--quiet', '--force', $commit)
    Invoke-Program (Join-Path $folder 'bootstrap-vcpkg.bat') '-disableMetrics' $offline
    Write-Text "$folder/.installed" $commit
}

function Invoke-Build([hashtable] $Tools, [switch] $Test) {
    Write-Step 'Configuring; the first time, this also builds the libraries'
    # CMake would keep to the Qt and the compiler that it found first, even after an update has removed them.
    $toolchain = "$($Tools.Qt)`n$($Tools.Compiler)"
    $configure = @('--preset', 'msvc')
    if ((Read-Text "$buildFolder/.toolchain") -ne $toolchain) { $configure += '--fresh' }
    Invoke-Program 'cmake.exe' $configure 'Its reason is above. If a library failed, it names the log to read.'
    Write-Text "$buildFolder/.toolchain" $toolchain

    Write-Step 'Building'
    $build = @('--build', '--preset', 'msvc')
    if (-not $Test) { $build += '--target', 'cursor-remote', 'cursor-remote-cli' }
    Invoke-Program 'cmake.exe' $build

    if ($Test) {
        Write-Step 'Testing'
        Invoke-Program 'ctest.exe' @('--preset', 'msvc') 'The tests that failed are listed above.'
    }
}

function Get-BuiltVersion {
    [regex]::Match((Read-Text "$buildFolder/CMakeCache.txt"), '(?m)^CMAKE_PROJECT_VERSION:\w+=([\d.]+)').Groups[1].Value
}
