# Finds the shortcuts that lead into $INSTDIR, whoever made them: we, the app's settings or the user.

!include Integration.nsh
!include Win\COM.nsh

# Sets $R1 to the folder of the program that the shortcut $R0 starts.
!macro ReadShortcutFolder
    StrCpy $R1 ""
    !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IShellLink} R2 ""
    ${If} $R2 P<> 0
        ${IUnknown::QueryInterface} $R2 '("${IID_IPersistFile}", .R3)'
        ${IPersistFile::Load} $R3 '(R0, 0) .R4'
        ${If} $R4 = 0
            ${IShellLink::GetPath} $R2 '(.R1, ${NSIS_MAX_STRLEN}, 0, 0)'
            ${GetParent} $R1 $R1
        ${EndIf}
        ${IUnknown::Release} $R3 ""
        ${IUnknown::Release} $R2 ""
    ${EndIf}
!macroend

Function un.RemoveShortcutIfOurs
    StrCpy $R0 $R9
    !insertmacro ReadShortcutFolder
    ${If} $R1 == $INSTDIR
        ${UnpinShortcut} $R0
        Delete $R0
    ${EndIf}
    Push "" # Tells Locate to go on.
FunctionEnd

Function un.RemoveShortcuts
    # The Start menu holds the Startup folder, and Quick Launch holds the taskbar's pins.
    ${Locate} $STARTMENU "/L=F /M=*.lnk" un.RemoveShortcutIfOurs
    ${Locate} "$APPDATA\Microsoft\Internet Explorer\Quick Launch" "/L=F /M=*.lnk" un.RemoveShortcutIfOurs
    ${Locate} $DESKTOP "/L=F /M=*.lnk /G=0" un.RemoveShortcutIfOurs
    # An earlier version may have pointed this one at Cursor itself, with a flag that a newer Cursor refuses.
    ${UnpinShortcut} "${CURSOR_SHORTCUT}"
    Delete "${CURSOR_SHORTCUT}"
FunctionEnd
