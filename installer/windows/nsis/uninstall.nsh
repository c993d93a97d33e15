# The uninstaller's steps, and which of them are ticked. The optional ones need the program, so it goes last.

Section -un.Stop
    !insertmacro NormaliseInstallFolder
    Call un.StopRunningCopies
SectionEnd

Section -un.Hooks
    ${If} ${FileExists} "${DATA_DIR}\integrated.json"
        !insertmacro RunTask remove-hooks "Your home folder, WSL or a project may still name CursorRemote in \
            .cursor\hooks.json, which slows Cursor down. You can take those entries out by hand."
    ${EndIf}
SectionEnd

Section /o "un.The firewall rule, if any" RemoveFirewallSection
    !insertmacro RunTask remove-firewall "The firewall's rule was not removed, which needs an administrator's \
        consent. You can remove it in Windows Security, under Firewall."
SectionEnd

Section /o "un.Settings and paired devices" RemoveDataSection
    # A copy that runs from another folder may be using them. Only a dead one's lock can be deleted.
    Delete "${DATA_DIR}\lock"
    ${If} ${FileExists} "${DATA_DIR}\lock"
        !insertmacro Warn ${EXIT_STEP_FAILED} "Another copy of CursorRemote is using ${DATA_DIR}, so it was kept. \
            Quit that copy, then delete the folder."
    ${Else}
        !insertmacro RunTask forget-secrets "Stored secrets may be left in Windows' Credential Manager. You can \
            remove them there."
        RMDir /r "${DATA_DIR}"
    ${EndIf}
SectionEnd

Section "un.CursorRemote" RemoveProgramSection
    SectionIn RO
    Call un.RemoveShortcuts
    SetOutPath $TEMP
    Call un.RemoveListedFiles
    Delete "${FILE_LIST}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd

!insertmacro MUI_UNFUNCTION_DESCRIPTION_BEGIN
    !insertmacro MUI_DESCRIPTION_TEXT ${RemoveFirewallSection} "If there is one, Windows asks for an administrator's \
        consent."
    !insertmacro MUI_DESCRIPTION_TEXT ${RemoveDataSection} "Deletes them for good, with the logs and stored secrets."
    !insertmacro MUI_DESCRIPTION_TEXT ${RemoveProgramSection} "The program, and every shortcut to it."
!insertmacro MUI_UNFUNCTION_DESCRIPTION_END

Function un.onInit
    ${IfNot} ${Silent}
        !insertmacro SelectSection ${RemoveFirewallSection}
    ${EndIf}
    !insertmacro SelectIfGiven /FIREWALL ${RemoveFirewallSection}
    !insertmacro SelectIfGiven /DELETEDATA ${RemoveDataSection}
FunctionEnd
