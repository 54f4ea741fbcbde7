@echo off
rem Double-click this on Windows. It finds a Python that is new enough, and runs start.py with it.
setlocal DisableDelayedExpansion
title Tabletop Lab

if not exist "%~dp0start.py" goto alone

set "problem=this computer has none"
call :try py -3
if "%status%"=="12" goto run
call :try python
if "%status%"=="12" goto run
call :try python3
if "%status%"=="12" goto run
echo Tabletop Lab needs Python 3.11 or later, and %problem%.
echo Download it from https://www.python.org/downloads/ and run the installer. Then open this file again.
goto failed

:alone
echo This file works only in the Tabletop Lab folder, beside start.py.
echo If that is a ZIP file, right-click it and choose Extract All first.
goto failed

:run
%python% "%~dp0start.py" %*
if "%errorlevel%"=="0" exit /b 0

:failed
rem Otherwise the window would close before anyone could read it.
pause
exit /b 1

:try
rem Being on PATH proves nothing: the Microsoft Store's stub is too. Given arguments, it fails and opens no window.
rem Only a real Python answers 11, for too old, or 12.
set "python=%*"
cmd /d /c %python% -c "import sys; sys.exit(11 if sys.version_info < (3, 11) else 12)" <nul >nul 2>&1
set "status=%errorlevel%"
if "%status%"=="11" set "problem=the one on this computer is older"
exit /b
