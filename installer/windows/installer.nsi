# makensis -DVERSION=1.2.3 -DSTAGE=FOLDER -DOUTPUT=FILE installer.nsi
# Packs all of STAGE into a per-user installer. Give full paths: makensis works from this file's folder.

!ifndef VERSION | STAGE | OUTPUT
    !error "Give -DVERSION=1.2.3, -DSTAGE=<the folder to install> and -DOUTPUT=<the installer's path>."
!endif
!macro RequireInStage name
    !if /FileExists "${STAGE}\${name}"
    !else
        !error "${STAGE} has no ${name}; STAGE must be the deployed program's folder."
    !endif
!macroend
!insertmacro RequireInStage cursor-remote.exe
!insertmacro RequireInStage cursor-remote-cli.exe
!insertmacro RequireInStage LICENSE.txt

# The official NSIS makes only 32-bit installers, which a 64-bit Wine cannot run.
!ifndef TARGET
    !if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
        !define TARGET amd64-unicode
    !else
        !define TARGET x86-unicode
    !endif
!endif
Target ${TARGET}
SetCompressor /SOLID lzma

!define APP "$INSTDIR\cursor-remote.exe"
!define DATA_DIR "$LOCALAPPDATA\CursorRemote"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\CursorRemote"
# The app knows these two by name: see Preferences.cpp and Launcher.cpp.
!define LOG_IN_SHORTCUT "$SMSTARTUP\CursorRemote.lnk"
!define CURSOR_SHORTCUT "$SMPROGRAMS\Cursor with remote control.lnk"

Name CursorRemote
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\CursorRemote"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "CursorRemote ${VERSION}"
AllowSkipFiles off

# Windows takes numbers only, so 1.2.3-rc1 is 1.2.3.0.
!searchparse "${VERSION}-" "" VERSION_NUMBERS "-"
VIProductVersion "${VERSION_NUMBERS}.0"
VIAddVersionKey ProductName CursorRemote
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "CursorRemote installer"
VIAddVersionKey LegalCopyright "Free software under the GNU GPL, version 3"

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include WinVer.nsh
!include x64.nsh

!include nsis\outcome.nsh
!include nsis\files.nsh
!include nsis\running.nsh
!include nsis\shortcuts.nsh

!define MUI_ICON resources\icon.ico
!define MUI_UNICON resources\icon.ico
!define MUI_COMPONENTSPAGE_SMALLDESC
!define MUI_LICENSEPAGE_BUTTON "&Next >"
!define MUI_LICENSEPAGE_TEXT_BOTTOM "CursorRemote is free software. The licences of the libraries that it uses are \
    installed with it, in the folder $\"licenses$\"."
!define MUI_FINISHPAGE_RUN "${APP}"
!insertmacro MUI_PAGE_LICENSE "${STAGE}\LICENSE.txt"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_COMPONENTS
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

# Ticks a section if its option is on the command line.
!macro SelectIfGiven option section
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 ${option} $1
    ${IfNot} ${Errors}
        !insertmacro SelectSection ${section}
    ${EndIf}
!macroend

!include nsis\install.nsh
!include nsis\uninstall.nsh
