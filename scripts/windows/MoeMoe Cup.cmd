@echo off
chcp 65001 >nul
title MoeMoe Cup
if not exist "%~dp0python\python.exe" goto packed
"%~dp0python\python.exe" -I -c "from tournament.cli import main; main()" launch %*
if not errorlevel 1 exit /b 0
pause
exit /b 1

:packed
echo zip を右クリックして「すべて展開」を選び、展開したフォルダーから開いてください。
echo Right-click the zip, choose "Extract All", and start from the folder that it makes.
pause
exit /b 1
