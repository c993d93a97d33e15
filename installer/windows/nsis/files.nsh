# The program's files. What we put at the top of the folder is listed there, so that an upgrade and the uninstaller
# remove that and nothing that the user has put beside it.

!define FILE_LIST "$INSTDIR\installed-files.txt"
!define UNPACKED "$PLUGINSDIR\program"

Function RefuseAForeignFolder
    ${IfNot} ${FileExists} "${FILE_LIST}"
    ${AndIf} ${FileExists} "$INSTDIR\*.*"
        # Other files may be there, such as those that outlived an uninstall, but none that we would replace.
        FindFirst $0 $1 "${UNPACKED}\*"
        ${DoWhile} $1 != ""
            ${If} $1 != "."
            ${AndIf} $1 != ".."
            ${AndIf} ${FileExists} "$INSTDIR\$1"
                FindClose $0
                !insertmacro Fail ${EXIT_UNFIT} "$INSTDIR already holds a $1 that this installer did not put \
                    there. Move it away, or choose another folder with /D=FOLDER."
            ${EndIf}
            FindNext $0 $1
        ${Loop}
        FindClose $0
    ${EndIf}
FunctionEnd

Function CopyUnpackedFiles
    CreateDirectory $INSTDIR
    ClearErrors
    FileOpen $2 "${FILE_LIST}" w
    ${IfNot} ${Errors}
        FindFirst $0 $1 "${UNPACKED}\*"
        ${DoWhile} $1 != ""
            ${If} $1 != "."
            ${AndIf} $1 != ".."
                FileWriteUTF16LE /BOM $2 "$1$\r$\n"
            ${EndIf}
            FindNext $0 $1
        ${Loop}
        FindClose $0
        FileClose $2
        ClearErrors
        CopyFiles /SILENT "${UNPACKED}\*" $INSTDIR
        ${IfNot} ${Errors}
            Return
        ${EndIf}
    ${EndIf}
    !insertmacro Fail ${EXIT_NOT_WRITTEN} "Cannot write to $INSTDIR. Check that you may, and that the disk has \
        room, then run this again."
FunctionEnd

!macro DefineRemoveListedFiles un
    Function ${un}RemoveListedFiles
        StrCpy $3 "" # the last that would not go
        FileOpen $0 "${FILE_LIST}" r
        ${Do}
            ClearErrors
            FileReadUTF16LE $0 $1
            ${IfThen} ${Errors} ${|} ${Break} ${|}
            StrCpy $1 $1 -2
            # A damaged line must not reach the folder itself, or leave it.
            GetFullPathName $2 "$INSTDIR\$1"
            ${GetParent} $2 $2
            ${If} $2 == $INSTDIR
                ${If} ${FileExists} "$INSTDIR\$1\*.*"
                    RMDir /r "$INSTDIR\$1"
                ${Else}
                    Delete "$INSTDIR\$1"
                ${EndIf}
                ${IfThen} ${FileExists} "$INSTDIR\$1" ${|} StrCpy $3 $1 ${|}
            ${EndIf}
        ${Loop}
        FileClose $0
        ${If} $3 != ""
            !insertmacro Fail ${EXIT_NOT_WRITTEN} "Cannot remove $INSTDIR\$3. Close the program that has it open, \
                then run this again."
        ${EndIf}
    FunctionEnd
!macroend
!insertmacro DefineRemoveListedFiles ""
!insertmacro DefineRemoveListedFiles un.

# Spells $INSTDIR as Windows spells a program's path, so that the two can be compared.
!macro NormaliseInstallFolder
    System::Call 'kernel32::GetFullPathNameW(w "$INSTDIR", i ${NSIS_MAX_STRLEN}, w .r0, p 0)'
    System::Call 'kernel32::GetLongPathNameW(w r0, w .r1, i ${NSIS_MAX_STRLEN}) i .r2'
    ${IfThen} $2 <> 0 ${|} StrCpy $0 $1 ${|}
    StrCpy $INSTDIR $0
!macroend
