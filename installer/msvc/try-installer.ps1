<#
.SYNOPSIS
Runs an installer silently, starts the installed app, and checks that it opens a window and pairs a client.
Then upgrades it while it runs, and uninstalls it.

.DESCRIPTION
For a throwaway machine: it replaces any CursorRemote that the user has installed, and then removes it.
#>
#Requires -Version 5.1
[CmdletBinding()]
param([Parameter(Mandatory = $true)] [string] $Installer, [int] $TimeoutSeconds = 60)

Set-StrictMode -Version Latest
$ErrorActionPreference = 'Stop'
. "$PSScriptRoot/common.ps1"

$installed = "$env:LOCALAPPDATA/Programs/CursorRemote"
$dataDir = Join-Path ([IO.Path]::GetTempPath()) "cursor-remote-trial-$PID"
$log = "$dataDir/logs/cursor-remote.log"
$cli = "$installed/cursor-remote-cli.exe"

function Wait-For([string] $What, [Diagnostics.Process] $App, [scriptblock] $Condition) {
    $waited = [Diagnostics.Stopwatch]::StartNew()
    while (-not (& $Condition)) {
        if ($App -and $App.HasExited) { throw "The app ended with exit code $($App.ExitCode) before $What." }
        if ($waited.Elapsed.TotalSeconds -gt $TimeoutSeconds) { throw "$TimeoutSeconds s passed without $What." }
        Start-Sleep -Milliseconds 200
    }
}

# Windows would give this address to another program, though the app listens on the wildcard.
function Assert-OwnsLoopback([int] $Port) {
    $rival = New-Object Net.Sockets.TcpListener ([Net.IPAddress]::Loopback), $Port
    try { $rival.Start() } catch { return }
    $rival.Stop()
    throw "Another program could listen on 127.0.0.1:$Port."
}

function Invoke-Installer {
    $setup = Start-Program (Resolve-Path -LiteralPath $Installer).ProviderPath '/S'
    $setup.WaitForExit()
    if ($setup.ExitCode -ne 0) { throw "The installer failed with exit code $($setup.ExitCode)." }
}

function Assert-PairsAClient([Diagnostics.Process] $App) {
    Wait-For 'an answer to the CLI' $App { & $cli status --json | Out-Null; $LASTEXITCODE -eq 0 }
    $offer = "$(Invoke-Program $cli @('pair', '--json'))" | ConvertFrom-Json
    $address = "http://127.0.0.1:$(([uri] $offer.url).Port)"
    Assert-OwnsLoopback ([uri] $address).Port
    if ((Invoke-WebRequest -UseBasicParsing "$address/").Content -notmatch '<html') { throw 'There is no phone page.' }
    $body = @{ code = $offer.code; name = 'Trial' } | ConvertTo-Json
    $device = Invoke-RestMethod "$address/api/pair" -Method Post -ContentType 'application/json' -Body $body
    if ("$(Invoke-Program $cli @('devices', '--json'))" -notmatch [regex]::Escape($device.deviceId)) {
        throw 'The paired device was not stored.'
    }
}

# Only a view's import loads this library.
function Assert-LoadsItsViews([Diagnostics.Process] $App) {
    Wait-For 'a window' $App { $App.Refresh(); $App.Modules | Where-Object { $_.ModuleName -match 'Qt6QuickTemplates2' } }
}

try {
    Write-Step 'Installing'
    Invoke-Installer

    Write-Step 'Starting the installed app'
    Invoke-Isolated {
        Hide-BuildTools
        # A port of our own, so that the app cannot find a real Cursor.
        $absentCursor = New-Object Net.Sockets.TcpListener ([Net.IPAddress]::Loopback), 0
        $absentCursor.Start()
        $env:CDP_URL = "http://$($absentCursor.LocalEndpoint)"
        $env:DATA_DIR = $dataDir
        $app = Start-Program "$installed/cursor-remote.exe"
        try {
            Assert-LoadsItsViews $app
            # The window is made in one go, so any error in it has been logged once the app answers again.
            Assert-PairsAClient $app

            Write-Step 'Upgrading it while it runs'
            Invoke-Installer
            if (-not $app.HasExited) { throw 'The installer left the old app running.' }
            Assert-PairsAClient $null

            Write-Step 'Uninstalling'
            $null = Start-Program "$installed/uninstall.exe" '/S'
            Wait-For 'the files going' $null { -not (Test-Path -LiteralPath $installed) }
        } finally {
            if (-not $app.HasExited) { $app.Kill() }
            $app.WaitForExit()
            $absentCursor.Stop()
            Write-Host (Read-Text $log)
        }
    }
    if ((Read-Text $log) -match ' critical |qrc:/') { throw 'The app logged an error; its log is above.' }
    Write-Host 'The installed app opened a window, paired a client, and was upgraded and removed.'
} catch {
    Exit-WithError $_
}
