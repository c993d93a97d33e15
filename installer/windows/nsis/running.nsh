# Copies that are running from $INSTDIR. They are asked to quit, and never killed.

!include WordFunc.nsh

!define EVENT_MODIFY_STATE 0x2
!define PROCESS_QUERY_LIMITED_INFORMATION 0x1000
!define FILE_MAP_READ 0x4
!define QUIT_TIMEOUT_STEPS 80 # of a quarter of a second

Var StoppedApps # The arguments of each tray app that was asked, each followed by a line break.
Var AskedIds

# Sets $R0 if the file is a program that is running: Windows lets nobody write to one.
!macro NoteIfRunning path
    ${If} ${FileExists} "${path}"
        ClearErrors
        FileOpen $0 "${path}" a
        ${If} ${Errors}
            StrCpy $R0 "${path}"
        ${Else}
            FileClose $0
        ${EndIf}
    ${EndIf}
!macroend

!macro DefineStopRunningCopies un
    # $3 is its id. It has published its command line: see ShutdownSignal.cpp.
    Function ${un}RememberArguments
        ClearErrors
        ${WordFind} "$AskedIds " "<$3>" "E+1{" $6
        ${IfNotThen} ${Errors} ${|} Return ${|}
        StrCpy $AskedIds "$AskedIds <$3>"

        StrCpy $6 ""
        System::Call 'kernel32::OpenFileMappingW(i ${FILE_MAP_READ}, i 0, w "Local\CursorRemote.command.$3") p .r7'
        ${If} $7 P<> 0
            System::Call 'kernel32::MapViewOfFile(p r7, i ${FILE_MAP_READ}, i 0, i 0, p 0) p .r8'
            System::Call 'shlwapi::PathGetArgsW(p r8) w .r6'
            System::Call 'kernel32::UnmapViewOfFile(p r8)'
            System::Call 'kernel32::CloseHandle(p r7)'
        ${EndIf}
        ${WordReplace} "--background $6" "--start-cursor" "" "+" $6
        StrCpy $StoppedApps "$StoppedApps$6$\n"
    FunctionEnd

    # $3 is a process id. Only our programs have the event: see ShutdownSignal.cpp.
    Function ${un}AskToQuitIfOurs
        System::Call 'kernel32::OpenEventW(i ${EVENT_MODIFY_STATE}, i 0, w "Local\CursorRemote.quit.$3") p .r4'
        ${IfThen} $4 P= 0 ${|} Return ${|}
        System::Call 'kernel32::OpenProcess(i ${PROCESS_QUERY_LIMITED_INFORMATION}, i 0, i r3) p .r5'
        System::Call 'kernel32::QueryFullProcessImageNameW(p r5, i 0, w .r9, *i ${NSIS_MAX_STRLEN})'
        ${If} $9 == "${APP}"
            Call ${un}RememberArguments
        ${EndIf}
        ${GetParent} $9 $9
        ${If} $9 == $INSTDIR
            System::Call 'kernel32::SetEvent(p r4)'
        ${EndIf}
        System::Call 'kernel32::CloseHandle(p r5)'
        System::Call 'kernel32::CloseHandle(p r4)'
    FunctionEnd

    Function ${un}AskAllToQuit
        System::Alloc 65536
        Pop $0
        System::Call 'kernel32::K32EnumProcesses(p r0, i 65536, *i 0 r1)'
        IntOp $1 $1 - 4
        ${ForEach} $2 0 $1 + 4
            IntPtrOp $3 $0 + $2
            System::Call '*$3(i .r3)'
            Call ${un}AskToQuitIfOurs
        ${Next}
        System::Free $0
    FunctionEnd

    Function ${un}StopRunningCopies
        ${Do}
            # Asked again each time, since one that is only starting cannot hear yet.
            ${For} $R1 1 ${QUIT_TIMEOUT_STEPS}
                StrCpy $R0 ""
                !insertmacro NoteIfRunning "${APP}"
                !insertmacro NoteIfRunning "$INSTDIR\cursor-remote-cli.exe"
                ${IfThen} $R0 == "" ${|} Return ${|}
                ${IfThen} $R1 = 1 ${|} DetailPrint "Asking CursorRemote to quit" ${|}
                Call ${un}AskAllToQuit
                Sleep 250
            ${Next}
        ${LoopWhile} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$R0 is still running. Quit it from its \
            tray icon or its terminal, then choose Retry." /SD IDCANCEL IDRETRY`
        !ifndef __UNINSTALL__
            Call RestartStoppedApps
        !endif
        SetErrorLevel ${EXIT_STILL_RUNNING}
        Abort "CursorRemote is still running, so nothing was changed."
    FunctionEnd
!macroend
!insertmacro DefineStopRunningCopies ""
!insertmacro DefineStopRunningCopies un.

# Whoever is away from the desk must not be cut off by an upgrade.
Function RestartStoppedApps
    ${DoWhile} $StoppedApps != ""
        ${WordFind} $StoppedApps "$\n" "+1{" $0
        Exec '"${APP}" $0'
        StrLen $0 "$0$\n"
        StrCpy $StoppedApps $StoppedApps "" $0
    ${Loop}
FunctionEnd
