# Makes the installer, the portable zip and their checksums from the staged folder.

function Get-Sha256([string] $Path) {
    $digest = [Security.Cryptography.SHA256]::Create().ComputeHash([IO.File]::ReadAllBytes($Path))
    [BitConverter]::ToString($digest).Replace('-', '').ToLowerInvariant()
}

function New-Packages([hashtable] $Tools) {
    Write-Step 'Making the installer and the portable zip'
    $version = Get-BuiltVersion
    $setup = Join-Path $distFolder "CursorRemote-$version-setup.exe"
    $zip = Join-Path $distFolder "CursorRemote-$version-portable.zip"
    $checksums = Join-Path $distFolder "CursorRemote-$version-sha256.txt"
    New-Folder $distFolder
    # A failure must not leave new files beside old checksums.
    foreach ($file in $setup, $zip, $checksums) { [IO.File]::Delete($file) }

    $script = [IO.Path]::GetFullPath("$root/installer/windows/installer.nsi")
    Invoke-Program $Tools.Nsis @("-DVERSION=$version", "-DSTAGE=$stageFolder", "-DOUTPUT=$setup", $script)
    Invoke-Isolated {
        Set-Location -LiteralPath (Split-Path $stageFolder)
        # Windows PowerShell's Compress-Archive writes backslashes into the names, against the zip format.
        Invoke-Program 'cmake.exe' @('-E', 'tar', 'cf', $zip, '--format=zip', (Split-Path -Leaf $stageFolder))
    }
    Write-Text $checksums (-join ($setup, $zip | ForEach-Object { "$(Get-Sha256 $_)  $(Split-Path -Leaf $_)`n" }))

    Write-Host "Made:`n  $setup`n  $zip`n  $checksums"
}
