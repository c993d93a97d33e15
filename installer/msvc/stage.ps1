# Gathers in one folder all that the installer and the portable zip hold.

# Windows locks the files of a program that runs.
function Assert-NotRunning {
    $running = Get-Process -Name 'cursor-remote*' |
        Where-Object { $_.Path -and $_.Path.StartsWith($buildFolder, [StringComparison]::OrdinalIgnoreCase) }
    if ($running) { throw "CursorRemote is running from $buildFolder. Quit it from its tray menu, then run this again." }
}

function Copy-QtLibraries([string] $QtFolder, [string[]] $Programs) {
    $options = @(
        '--release', '--qmldir', (Join-Path $root 'qml'), '--no-translations',
        # This would bring an installer that needs an administrator; the DLLs are copied instead.
        '--no-compiler-runtime',
        # The windows are drawn in software.
        '--no-opengl-sw', '--no-system-d3d-compiler', '--no-system-dxc-compiler',
        # Qt Speech links Qt Multimedia, but SAPI plays its own sound.
        '--no-ffmpeg', '--skip-plugin-types', 'generic,multimedia,qmltooling')
    Invoke-Program (Join-Path $QtFolder 'bin/windeployqt.exe') ($options + $Programs)
    # The other drivers need their databases' own libraries, and differ between Qt's versions.
    Find-Children "$stageFolder/sqldrivers" '*' | Where-Object { (Split-Path -Leaf $_) -ne 'qsqlite.dll' } |
        ForEach-Object { Remove-Item -LiteralPath $_ }
}

# windeployqt leaves out the plug-in for OpenSSL.
function Copy-OpenSsl([string] $QtFolder) {
    New-Folder "$stageFolder/tls"
    [IO.File]::Copy("$QtFolder/plugins/tls/qopensslbackend.dll", "$stageFolder/tls/qopensslbackend.dll", $true)
    foreach ($name in 'libcrypto-3-x64.dll', 'libssl-3-x64.dll') {
        [IO.File]::Copy("$buildFolder/vcpkg_installed/x64-windows-official-qt/bin/$name", "$stageFolder/$name", $true)
    }
}

function Copy-Licences([string] $QtFolder) {
    $licences = "$stageFolder/licenses"
    New-Folder $licences
    [IO.File]::Copy("$root/LICENSE", "$stageFolder/LICENSE.txt")

    # Every port that was built, since some bring others: libgit2 needs PCRE2.
    foreach ($port in Find-Children "$buildFolder/vcpkg_installed/x64-windows-official-qt/share" '*') {
        Find-Children $port 'copyright' | ForEach-Object { [IO.File]::Copy($_, "$licences/$(Split-Path -Leaf $port).txt") }
    }
    foreach ($package in [IO.File]::ReadAllLines("$root/installer/windows/npm-packages.txt") -match '^[^#]') {
        [IO.File]::Copy("$root/node_modules/$package/LICENSE", "$licences/$(Split-Path -Leaf $package).txt")
    }

    $notice = (Read-Text "$root/installer/msvc/notice.txt").Replace('@QT_VERSION@', "$(Get-QtVersion $QtFolder)")
    Write-Text "$licences/qt-and-msvc.txt" $notice
    foreach ($module in 'qtbase', 'qtdeclarative', 'qthttpserver', 'qtmultimedia', 'qtspeech', 'qtsvg', 'qtwebsockets') {
        Find-Children "$QtFolder/sbom" "$module-*.spdx" | Where-Object { $_ -match '\d\.spdx$' } |
            ForEach-Object { [IO.File]::Copy($_, "$licences/$(Split-Path -Leaf $_)") }
    }
}

# What is loaded only when it is needed would otherwise be missed on a user's machine first.
function Assert-StageWorks {
    $absent = 'platforms/qwindows.dll', 'sqldrivers/qsqlite.dll', 'tls/qschannelbackend.dll', 'qml/QtQuick/qmldir',
        'qml/QtQuick/Layouts/qmldir', 'qml/QtQuick/Templates/qmldir', 'texttospeech/qtexttospeech_sapi.dll',
        'msvcp140.dll', 'vcruntime140.dll' |
        Where-Object { -not (Test-Path -LiteralPath "$stageFolder/$_") }
    if ($absent) { throw "$stageFolder lacks $($absent -join ', '). Repair Qt or Visual Studio, then run this again." }

    Invoke-Isolated {
        Hide-BuildTools
        Invoke-Program (Join-Path $stageFolder 'cursor-remote-cli.exe') '--version' "$stageFolder may lack a DLL."
    }
}

function New-Stage([hashtable] $Tools) {
    Write-Step 'Gathering the files'
    if (Test-Path -LiteralPath $stageFolder) { Remove-Item -LiteralPath $stageFolder -Recurse -Force }
    New-Folder $stageFolder

    $programs = 'cursor-remote.exe', 'cursor-remote-cli.exe'
    foreach ($name in $programs) { [IO.File]::Copy("$buildFolder/bin/$name", "$stageFolder/$name") }
    Copy-QtLibraries $Tools.Qt ($programs | ForEach-Object { Join-Path $stageFolder $_ })
    foreach ($library in Find-Children $Tools.CppRuntime '*.dll') {
        [IO.File]::Copy($library, "$stageFolder/$(Split-Path -Leaf $library)")
    }
    Copy-OpenSsl $Tools.Qt
    Copy-Licences $Tools.Qt
    Assert-StageWorks
}
