# How a step that has failed is reported. A silent run has only its exit code to say it with.

!define EXIT_UNFIT 3 # this Windows, or that folder
!define EXIT_STILL_RUNNING 4
!define EXIT_NOT_WRITTEN 5
!define EXIT_STEP_FAILED 6 # an optional one; all else was done

!macro Warn exitCode message
    SetErrorLevel ${exitCode}
    MessageBox MB_OK|MB_ICONEXCLAMATION "${message}" /SD IDOK
!macroend

!macro Fail exitCode message
    !insertmacro Warn ${exitCode} "${message}"
    Abort
!macroend

# Has the program do one of the tasks in InstallerTask.cpp.
!macro RunTask task messageIfFailed
    ClearErrors
    ExecWait '"${APP}" --data-dir "${DATA_DIR}" --installer-task ${task}' $0
    ${If} ${Errors}
    ${OrIf} $0 <> 0
        !insertmacro Warn ${EXIT_STEP_FAILED} "${messageIfFailed}"
    ${EndIf}
!macroend
