# The installer's steps, and which of them are ticked.

Section "CursorRemote" ProgramSection
    SectionIn RO
    # Unpacked aside first, so that a damaged download or a full disk leaves the old copy running.
    InitPluginsDir
    SetOutPath "${UNPACKED}"
    File /r "${STAGE}\*"
    SetOutPath $TEMP

    !insertmacro NormaliseInstallFolder
    Call RefuseAForeignFolder
    Call StopRunningCopies
    Call RemoveListedFiles
    Call CopyUnpackedFiles

    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\CursorRemote.lnk" "${APP}"
    CreateShortcut "${CURSOR_SHORTCUT}" "${APP}" --start-cursor

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName CursorRemote
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${APP}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher CursorRemote
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    SectionGetSize ${ProgramSection} $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section /o "Start at log-in" LogInSection
    CreateDirectory $SMSTARTUP
    CreateShortcut "${LOG_IN_SHORTCUT}" "${APP}" --background
SectionEnd

Section /o "Allow through the firewall" FirewallSection
    !insertmacro RunTask allow-firewall "The firewall was not changed, which needs an administrator's consent. \
        CursorRemote is installed all the same, and its pairing window can try again."
SectionEnd

Section -Finish
    ${IfNot} ${SectionIsSelected} ${LogInSection}
        Delete "${LOG_IN_SHORTCUT}"
    ${EndIf}
    Call RestartStoppedApps
SectionEnd

!insertmacro MUI_FUNCTION_DESCRIPTION_BEGIN
    !insertmacro MUI_DESCRIPTION_TEXT ${ProgramSection} "The tray app, its command line and two Start menu entries."
    !insertmacro MUI_DESCRIPTION_TEXT ${LogInSection} "Starts in the tray when you log in. Settings can change this."
    !insertmacro MUI_DESCRIPTION_TEXT ${FirewallSection} "Lets phones in on private networks. Needs an administrator."
!insertmacro MUI_FUNCTION_DESCRIPTION_END

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIf} ${IsNativeIA32}
        !insertmacro Fail ${EXIT_UNFIT} "CursorRemote needs a 64-bit Windows 10 or 11."
    ${EndIf}

    # An upgrade keeps the user's choice. A first install suggests it, unless nobody is there to see that.
    ${If} ${FileExists} "${LOG_IN_SHORTCUT}"
        !insertmacro SelectSection ${LogInSection}
    ${ElseIfNot} ${FileExists} "${FILE_LIST}"
    ${AndIfNot} ${Silent}
        !insertmacro SelectSection ${LogInSection}
    ${EndIf}
    !insertmacro SelectIfGiven /STARTUP ${LogInSection}
    !insertmacro SelectIfGiven /FIREWALL ${FirewallSection}
FunctionEnd
