@echo off
rem Makes the environment if needed, then serves. Arguments go to "manage.py serve".
setlocal
set "root=%~dp0.."
set "python=python"
where py >nul 2>nul && set "python=py -3"
"%root%\.venv\Scripts\python.exe" -V >nul 2>nul && set python="%root%\.venv\Scripts\python.exe"
%python% "%root%\scripts\environment.py" || goto failed
"%root%\.venv\Scripts\python.exe" "%root%\manage.py" serve %* || goto failed
exit /b 0

:failed
set "status=%errorlevel%"
rem Started by a double click, the window would close before the message could be read.
pause
exit /b %status%
